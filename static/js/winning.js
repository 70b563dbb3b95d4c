// The GM's switch for the bar that shows who is winning. This browser remembers it.
(() => {
  const bar = document.getElementById("winning");
  const showSwitch = () => {
    for (const button of document.querySelectorAll("[data-winning]"))
      button.setAttribute("aria-checked", !bar.hidden);
  };

  function follow() {
    bar.hidden = !localStorage.winning;
    showSwitch();
    if (!bar.hidden)
      import(document.body.dataset.coach).then(() =>
        bar.dispatchEvent(new Event("coach:wanted", { bubbles: true })),
      );
  }

  document.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-winning]")) return;
    localStorage.winning = bar.hidden ? "on" : "";
    follow();
  });
  document.addEventListener("htmx:after:swap", showSwitch);
  follow();
})();
