// Plays each new blow of the log on the shared screen: who struck whom, the dice, and how hard.
(() => {
  const EACH_MS = 2200;
  const MOST_WAITING = 5;
  const [stage, log] = ["blow", "log"].map((id) => document.getElementById(id));
  const blows = () => [...log.querySelectorAll("[data-blow]")];
  const tokenOf = (fighter) => document.getElementById(`fighter-${fighter}`);
  const element = (tag, className, ...children) => {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children.filter(Boolean));
    return made;
  };

  function portrait(fighter, role) {
    const token = tokenOf(fighter);
    if (!token) return null;
    const side = token.className.match(/side-\d/)[0];
    return element("span", `${role} ${side}`, token.querySelector(".face").cloneNode(true));
  }

  function show(line) {
    if (!line) return stage.replaceChildren();
    const [attacker, defender, , force, words] = JSON.parse(line.dataset.blow);
    const tone = line.classList[1];
    stage.replaceChildren(
      element(
        "div",
        `blow ${tone} force-${force}`,
        element(
          "div",
          "clash",
          portrait(attacker, "attacker"),
          line.querySelector(".dice")?.cloneNode(true),
          portrait(defender, "defender"),
        ),
        element("b", "", words),
        element("p", "", line.firstElementChild.textContent),
      ),
    );
  }

  const still = matchMedia("(prefers-reduced-motion: reduce)");

  function strike(line) {
    const [attacker, defender, , force] = JSON.parse(line.dataset.blow);
    const [from, to] = [attacker, defender].map((id) => tokenOf(id)?.querySelector(".disc"));
    if (still.matches || !to) return;
    if (from) {
      const [start, end] = [from, to].map((disc) => disc.getBoundingClientRect());
      const angle = Math.atan2(end.y - start.y, end.x - start.x);
      const lunge = `${Math.cos(angle) * 35}% ${Math.sin(angle) * 35}%`;
      from.animate({ translate: ["0 0", lunge, "0 0"] }, { duration: 450, easing: "ease-in-out" });
    }
    const shake = [0, -1, 1, -0.5, 0].map((way) => `${way * force * 8}deg`);
    to.animate({ rotate: shake }, { duration: 450, delay: 220 });
  }

  let shown = blows().at(-1);
  let heard = Number(shown?.dataset.step ?? 0);
  let waiting = [];
  let timer;

  function next() {
    timer = waiting.length && setTimeout(next, EACH_MS);
    if (!timer) return;
    shown = waiting.shift();
    show(shown);
    strike(shown);
  }

  // Of a long round it plays the hardest blows, so that it never falls far behind the table.
  function hardest(lines) {
    const force = (line) => JSON.parse(line.dataset.blow)[3] + line.matches(".fall");
    const kept = [...lines].reverse().sort((a, b) => force(b) - force(a));
    return lines.filter((line) => kept.indexOf(line) < MOST_WAITING);
  }

  document.addEventListener("htmx:sse:after:message", ({ detail }) => {
    if (detail.message.event) return;
    const lines = blows();
    const news = lines.filter((line) => Number(line.dataset.step) > heard);
    heard = Math.max(heard, ...news.map((line) => Number(line.dataset.step)));
    waiting = hardest([...waiting.filter((line) => line.isConnected), ...news]);
    // Undo has taken it back, or its words have changed.
    if (
      shown &&
      !stage.textContent.includes(document.getElementById(shown.id)?.firstElementChild.textContent)
    )
      show((shown = lines.at(-1)));
    if (!timer) next();
  });
  show(shown);
})();
