// A replay's lines open into their dice, and cards print.
(() => {
  const log = document.querySelector("[data-log]");

  async function explain({ target: line }) {
    if (!line.open) return;
    const address = `${log.dataset.log}${line.dataset.step}/${line.dataset.place}/`;
    const reply = await fetch(address, { redirect: "error" }).catch(() => null);
    if (reply?.ok) line.lastElementChild.innerHTML = await reply.text();
    else
      line.lastElementChild.textContent =
        "The dice could not be fetched. Reload the page to try again.";
  }

  log?.addEventListener("toggle", explain, true);
  document.querySelector("[data-print]")?.addEventListener("click", () => print());
})();
