// Points out three things beside the sample player's phone, each once it is there to be seen.
(() => {
  const phone = document.querySelector("#tour iframe");
  const progress = `tour:${document.body.dataset.address}`;
  const onPhone = (selector) => phone.contentDocument?.querySelector(selector);
  const lastBlow = () => [...document.querySelectorAll("#log details[data-blow]")].at(-1);
  const undo = () => document.querySelector("#tools [data-key=u]");

  // Each is a pointer, what it points at, and what to say until that is there.
  const STOPS = [
    ["choose", () => onPhone("#desk .primary"), "wait"],
    ["explain", lastBlow, "resolve"],
    ["undo", undo, "done"],
    ["done", () => null, "done"],
  ];
  const reached = () => Number(sessionStorage[progress] ?? 0);
  let ring;

  function show() {
    const [pointer, find, meanwhile] = STOPS[reached()];
    const target = find();
    for (const one of document.querySelectorAll("[data-pointer]"))
      one.classList.toggle("shown", one.dataset.pointer === (target ? pointer : meanwhile));
    if (ring?.effect.target === target) return;
    ring?.cancel();
    // Unlike a class, it outlasts the page's updates, and needs no style in the phone's own page.
    const marked = { outline: "3px solid var(--hurt)", outlineOffset: "-3px" };
    ring = target?.animate([marked, marked], { fill: "forwards" });
    target?.scrollIntoView({ block: "nearest" });
  }

  function pass(stop) {
    if (reached() === stop) sessionStorage[progress] = stop + 1;
    show();
  }

  document.addEventListener("htmx:sse:after:message", show);
  document.addEventListener("click", ({ target }) => {
    if (target.closest("#log summary")) pass(1);
  });
  document.addEventListener("submit", ({ target }) => target.contains(undo()) && pass(2), true);

  // Without its seat, it would try to show a page that may not be framed.
  document.querySelector("#tour form").addEventListener("submit", () => phone.remove());

  function watchPhone() {
    phone.contentDocument?.addEventListener("htmx:sse:after:message", show);
    phone.contentDocument?.addEventListener("done", () => pass(0));
    show();
  }
  phone.addEventListener("load", watchPhone);
  watchPhone();
})();
