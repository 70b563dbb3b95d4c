// Tells a player that he is wanted. An iPhone cannot vibrate, so the screen is framed until he touches it.
(() => {
  const ATTENTIVE_MS = 1500;
  const { title } = document;
  const summons = document.getElementById("summons");
  const asked = () => document.querySelector("#desk .prompt")?.id;
  let wanted = asked();
  let touched = -Infinity;

  function show(shown) {
    summons.hidden = !shown;
    document.title = shown ? `${summons.textContent} · ${title}` : title;
  }

  document.addEventListener("htmx:sse:after:message", () => {
    const before = wanted;
    wanted = asked();
    if (!wanted) show(false);
    // One who has only just tapped is looking already.
    if (!wanted || wanted === before || performance.now() - touched < ATTENTIVE_MS) return;
    show(true);
    if (touched > 0) navigator.vibrate?.(80);
  });

  for (const type of ["click", "keydown", "input"]) {
    document.addEventListener(type, () => {
      touched = performance.now();
      show(false);
    });
  }
})();
