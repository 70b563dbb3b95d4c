// Asks for the odds of each prompt as it is filled in, once the page has settled.
(() => {
  const SETTLE_MS = 120;
  const MOST_ROWS = 12;
  const roomy = matchMedia("(width >= 56rem)");
  const stale = new Set();
  let timer;
  let asking = false;
  let justOpened;

  function refresh(prompt) {
    const odds = prompt?.querySelector(".odds");
    if (!odds) return;
    // The GM's comparison starts open where it cannot push his controls about.
    if (roomy.matches && odds.matches(".go + :not(:has(.icon))")) odds.open = true;
    // A row's odds depend on how the others are filled in, so a few are asked for together.
    const rows = [...document.querySelectorAll(".prompt:has(.odds)")];
    for (const row of rows.length <= MOST_ROWS ? rows : [prompt]) stale.add(row);
    clearTimeout(timer);
    timer = setTimeout(ask, SETTLE_MS);
  }

  async function ask() {
    const prompts = [...stale].filter((prompt) => prompt.isConnected).slice(0, MOST_ROWS);
    if (asking || !prompts.length) return;
    const values = new URLSearchParams();
    for (const prompt of prompts) {
      stale.delete(prompt);
      for (const [name, value] of new FormData(prompt.closest("form"))) {
        if ((name === "slots" ? value : name.split(".")[0]) === prompt.dataset.slot)
          values.append(name, value);
      }
      if (prompt.querySelector(".odds").open) values.append("compare", prompt.dataset.slot);
    }
    asking = true;
    try {
      const response = await fetch(`${document.body.dataset.odds}?${values}`);
      for (const [slot, html] of Object.entries(response.ok ? await response.json() : {})) {
        for (const box of document.querySelectorAll(`[id="${slot}-odds"]`)) box.innerHTML = html;
      }
      if (justOpened?.open && !stale.size) {
        justOpened.scrollIntoView({ block: "nearest" });
        justOpened = null;
      }
    } catch {
      // The page already says when it is cut off, and asks again when it is back.
    }
    asking = false;
    for (const prompt of stale) if (!prompt.isConnected) stale.delete(prompt);
    ask();
  }

  document.addEventListener("prompt:values", ({ target }) => refresh(target));
  document.addEventListener(
    "toggle",
    ({ target }) => {
      if (target.matches(".odds[open]")) refresh(target.closest(".prompt"));
      if (target.matches(".coach[open]"))
        import(document.body.dataset.coach).then(() =>
          target.dispatchEvent(new Event("coach:wanted", { bubbles: true })),
        );
    },
    true,
  );

  document.addEventListener("click", ({ target }) => {
    justOpened = target.closest(".odds > summary")?.parentElement;
  });

  // A row of the comparison chooses its option.
  document.addEventListener("click", ({ target }) => {
    const row = target.closest("[data-choose]");
    if (!row) return;
    const [name, value, label] = JSON.parse(row.dataset.choose);
    const control = row.closest(".prompt").querySelector(`[data-name="${name}"]`);
    const ready = [...control.querySelectorAll("[data-ready]")].find(
      (button) => button.textContent.trim() === label,
    );
    const field = control.querySelector("select, [type=number]");
    if (field) {
      field.value = value;
      field.dispatchEvent(new Event("input", { bubbles: true }));
    } else if (typeof value === "boolean") {
      const box = control.querySelector("[type=checkbox]");
      if (box.checked !== value) box.click();
    } else {
      (ready ?? control.querySelector(`[value="${CSS.escape(value)}"]`))?.click();
    }
  });
})();
