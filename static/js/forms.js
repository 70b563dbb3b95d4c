// Steppers, rows and alternatives in generated forms. All by delegation, so forms may arrive at any time.
(() => {
  let added = 0;

  function step(input, by) {
    const least = Number(input.dataset.least),
      most = Number(input.dataset.most);
    const now = parseInt(input.value.replace("−", "-"), 10);
    const next = Number.isNaN(now) ? (least < 0 ? by : least) : now + by;
    const cleared = "optional" in input.dataset && next < least;
    input.value = cleared ? "" : Math.min(most, Math.max(least, next));
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function addRow(button) {
    const template = button.previousElementSibling,
      rows = template.previousElementSibling;
    const token = `n${Date.now().toString(36)}${added++}`;
    rows.insertAdjacentHTML(
      "beforeend",
      template.innerHTML.replaceAll(template.dataset.token, token),
    );
    rows.lastElementChild.querySelector("input:not([type=hidden]), select").focus();
  }

  function removeRow(button) {
    const row = button.closest(".input-row");
    row.parentElement.parentElement.querySelector(":scope > [data-add-row]").focus();
    row.remove();
  }

  // An optional group's tick is clear, and an optional choice empty, where the server has null.
  const worded = (value) => (value === false ? "" : String(value ?? ""));

  function showWhatApplies(within) {
    const valueOf = (name) => {
      const inputs = [...within.querySelectorAll(`[name="${CSS.escape(name)}"]`)];
      const last = inputs.at(-1);
      if (last.type === "checkbox") return last.checked;
      return (inputs.find((input) => input.checked) ?? last).value;
    };
    for (const field of within.querySelectorAll("[data-only]")) {
      const among = JSON.parse(field.dataset.among);
      field.hidden = !JSON.parse(field.dataset.only).every((name, n) =>
        among[n].map(worded).includes(worded(valueOf(name))),
      );
    }
  }

  // Not on "change", which comes as Save is pressed, and would slide it from under the thumb.
  document.addEventListener("input", ({ target }) => {
    const within = target.closest(".declared");
    if (within) showWhatApplies(within);
  });

  document.addEventListener("click", ({ target }) => {
    const button = target.closest(".declared button");
    if (!button) return;
    if ("step" in button.dataset)
      step(button.parentElement.querySelector("input"), Number(button.dataset.step));
    if ("addRow" in button.dataset) addRow(button);
    if ("removeRow" in button.dataset) removeRow(button);
  });

  document.addEventListener("keydown", (event) => {
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!by || !event.target.matches(".declared [data-least]")) return;
    event.preventDefault();
    step(event.target, by);
  });

  document.addEventListener("change", ({ target }) => {
    if (!target.matches("[data-cases]")) return;
    for (const each of target.parentElement.querySelectorAll(":scope > [data-case]")) {
      each.hidden = each.disabled = each.dataset.case !== target.value;
    }
  });

  document.querySelector(".declared [aria-invalid]")?.focus();
})();
