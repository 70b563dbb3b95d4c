// Until a player acts, shows him his own blows and those at him, from the lines of the log.
(() => {
  const MOST = 3;
  const [moment, log] = ["moment", "log"].map((id) => document.getElementById(id));
  const still = matchMedia("(prefers-reduced-motion: reduce)");
  const cardOf = (fighter) => document.getElementById(`own-${fighter}`);
  const limbOf = ({ defender, part }) =>
    cardOf(defender)?.querySelector(`[data-part="${CSS.escape(part)}"]`);
  const element = (tag, className, textContent) =>
    Object.assign(document.createElement(tag), { className, textContent });
  let shown = new Map();

  // One who has fallen acts no more, and after a whole round would rather follow the fight.
  function blowsSinceActing() {
    return [...log.querySelectorAll("[data-blow]:not(:has(~ h2 ~ h2))")]
      .filter((line) => Number(line.dataset.step) >= Number(log.dataset.lastActed))
      .map((line) => {
        const [attacker, defender, part, force, words] = JSON.parse(line.dataset.blow);
        const tone = ["miss", "hit", "wound", "fall"].findIndex((one) => line.matches(`.${one}`));
        const text = line.querySelector("span").textContent;
        const key = [line.id, text, words].join();
        return { line, attacker, defender, part, force, words, tone, text, key };
      })
      .filter(({ attacker, defender }) => cardOf(attacker) || cardOf(defender));
  }

  // His own best blow and the worst at him come first, since a small screen has room for only two.
  function chosenFrom(blows) {
    const hardest = [...blows].sort((a, b) => b.tone - a.tone || b.force - a.force);
    const taken = hardest.filter((blow) => cardOf(blow.defender));
    const dealt = hardest.filter((blow) => !cardOf(blow.defender));
    return [...dealt.slice(0, 1), ...taken, ...dealt.slice(1)].slice(0, MOST);
  }

  function draw(blow) {
    const way = cardOf(blow.defender) ? "taken" : "dealt";
    const card = element("p", `blow ${way} force-${blow.force} tone-${blow.tone}`);
    const dice = blow.line.querySelector(".dice")?.cloneNode(true) ?? "";
    const headline = element("b", "", blow.words);
    headline.prepend(element("small", "", way === "taken" ? "At you" : "Yours"), " ");
    card.append(headline, element("span", "told", blow.text), dice);
    return card;
  }

  function flash(blow) {
    const struck = limbOf(blow) ?? cardOf(blow.defender);
    if (!blow.tone || still.matches) return;
    struck?.animate({ opacity: [1, 0.2, 1] }, { duration: 380, iterations: 3 });
  }

  function show() {
    const blows = blowsSinceActing();
    const chosen = chosenFrom(blows);
    const limbs = blows.filter((blow) => blow.tone).map(limbOf);
    for (const limb of document.querySelectorAll(".own [data-part]"))
      limb.classList.toggle("struck", limbs.includes(limb));
    const cards = new Map(chosen.map((blow) => [blow.key, shown.get(blow.key) ?? draw(blow)]));
    for (const [key, card] of shown) if (!cards.has(key)) card.remove();
    // A card that is moved would throw its dice again, so they are put in order by style.
    for (const [place, blow] of chosen.entries()) {
      cards.get(blow.key).style.order = place;
      if (shown.has(blow.key)) continue;
      moment.append(cards.get(blow.key));
      flash(blow);
    }
    moment.dataset.more = blows.length - chosen.length || "";
    shown = cards;
  }

  document.addEventListener("htmx:sse:after:message", show);
  show();
})();
