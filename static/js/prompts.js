// Keeps a prompt's controls legal as choices change, and keeps those choices through updates.
(() => {
  const all = (root, selector) => [...root.querySelectorAll(selector)];
  const fields = (root) => all(root, "select, input:not([type=hidden])");
  const isChoice = (field) => field.type === "radio" || field.type === "checkbox";

  // What has been touched, by slot. A slot's draft goes when its prompt does.
  const drafts = new Map();

  function remember(control) {
    const slot = control.closest("[data-slot]").dataset.slot;
    const draft = drafts.get(slot) ?? drafts.set(slot, new Map()).get(slot);
    for (const field of fields(control)) draft.set(field.name, []);
    for (const field of fields(control)) {
      if (!isChoice(field) || field.checked) draft.get(field.name).push(field.value);
    }
  }

  function restore(prompt) {
    for (const field of fields(prompt)) {
      const values = drafts.get(prompt.dataset.slot)?.get(field.name);
      if (!values) continue;
      if (isChoice(field)) field.checked = values.includes(field.value);
      else if (field.value !== values[0]) field.value = values[0];
    }
  }

  const holds = ({ dataset }, values) =>
    !dataset.when ||
    JSON.parse(dataset.when).some((alternative) =>
      Object.entries(alternative).every(([name, allowed]) =>
        allowed.map(String).includes(values[name]),
      ),
    );

  function follow(prompt) {
    const values = {};
    // In the rules' order, which is not the page's: some controls are folded away at the end.
    for (const control of all(prompt, ".control").sort(
      (a, b) => a.dataset.place - b.dataset.place,
    )) {
      const options = all(control, "option, .choice input");
      for (const option of options) {
        option.disabled = (option.closest(".choice") ?? option).hidden = !holds(option, values);
      }
      const offered = options.filter((option) => !option.disabled);
      const isPick = control.classList.contains("pick");
      const empty = !offered.length && (isPick || control.classList.contains("several"));
      control.disabled = empty || !holds(control, values);
      control.hidden =
        control.disabled || (offered.length === 1 && control.matches(".pick:not(.stays)"));
      if (!control.disabled)
        values[control.dataset.name] = isPick ? picked(offered) : plain(control);
    }
    for (const note of all(prompt, "[data-notes]")) {
      const by = values[note.closest(".control").dataset.notesBy];
      note.textContent = JSON.parse(note.dataset.notes)[by] ?? note.textContent;
    }
    prompt.dispatchEvent(new CustomEvent("prompt:values", { bubbles: true, detail: values }));
  }

  function picked(offered) {
    const option = offered.find((one) => one.checked || one.selected) ?? offered[0];
    option[option.tagName === "OPTION" ? "selected" : "checked"] = true;
    return option.value;
  }

  function plain(control) {
    const [field] = fields(control);
    return field && String(isChoice(field) ? field.checked : field.value);
  }

  function refresh() {
    const prompts = all(document, "[data-slot]");
    const open = new Set(prompts.map((prompt) => prompt.dataset.slot));
    for (const slot of drafts.keys()) if (!open.has(slot)) drafts.delete(slot);
    for (const prompt of prompts) {
      restore(prompt);
      follow(prompt);
    }
  }

  document.addEventListener("input", ({ target }) => {
    const prompt = target.closest("[data-slot]");
    if (!prompt) return;
    for (const error of all(prompt, ".error")) error.textContent = "";
    remember(target.closest(".control, .pad") ?? prompt);
    follow(prompt);
  });

  document.addEventListener("click", ({ target }) => {
    const button = target.closest(".prompt [data-by]");
    if (!button) return;
    const field = button.parentElement.querySelector("input");
    field.stepUp(Number(button.dataset.by));
    field.dispatchEvent(new Event("input", { bubbles: true }));
  });

  document.addEventListener("htmx:after:swap", refresh);
  document.addEventListener("DOMContentLoaded", refresh);
})();
