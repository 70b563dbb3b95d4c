// The coach of a prompt, the GM's bar and the recap's story. A fight's page loads it on demand.
(() => {
  const SETTLE_MS = 250;
  const runs = new WeakMap();
  const all = (root, selector) => [...root.querySelectorAll(selector)];
  const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

  const styled = new Promise((resume) => {
    const href = document.querySelector("[data-coach-style]").dataset.coachStyle;
    const events = { onload: resume, onerror: resume };
    document.head.append(
      Object.assign(document.createElement("link"), { rel: "stylesheet", href }, events),
    );
  });

  // Asks again with the counts so far until the figures are firm, or nobody wants them.
  async function fill(box, address, isWanted = () => true) {
    const run = {};
    runs.set(box, run);
    const goesOn = () => runs.get(box) === run && box.isConnected && isWanted();
    box.ariaBusy = true;
    try {
      for (let query = ""; goesOn();) {
        const response = await fetch(address + query, { redirect: "error" });
        if (!response.ok) throw new Error(response.statusText);
        const { waiting, html, counts } = await response.json();
        if (waiting) {
          await pause(400 + 400 * Math.random());
          continue;
        }
        await styled;
        if (!goesOn()) break;
        show(box, html);
        if (!counts) break;
        query = `?counts=${JSON.stringify(counts)}`;
      }
    } catch {
      if (goesOn()) box.textContent = "It could not be worked out. Try again.";
    }
    if (runs.get(box) === run) box.ariaBusy = false;
  }

  function show(box, html) {
    const focused = box.contains(document.activeElement) && document.activeElement.dataset.advice;
    const isFirst = !box.querySelector(".advice");
    box.innerHTML = html;
    const rows = all(box, "[data-advice]");
    if (focused) (rows.find((row) => row.dataset.advice === focused) ?? rows[0])?.focus();
    rows.forEach(mark);
    if (isFirst && box.matches(".coach *")) box.scrollIntoView({ block: "nearest" });
  }

  // Each field of a row's prompt that still applies, with the state that the row wants it in.
  function* wishes(row) {
    const prompt = row.closest(".prompt");
    for (const [name, value] of Object.entries(JSON.parse(row.dataset.advice))) {
      for (const field of all(
        prompt,
        `[data-name="${name}"] :is(select, input):not([type=hidden])`,
      )) {
        if (field.type === "range") yield [field, "value", String(value[field.dataset.share])];
        else if (typeof value === "boolean") yield [field, "checked", value];
        else if (!["radio", "checkbox"].includes(field.type)) yield [field, "value", String(value)];
        else yield [field, "checked", [value].flat().map(String).includes(field.value)];
      }
    }
  }

  function mark(row) {
    row.ariaPressed = [...wishes(row)].every(([field, key, wanted]) => field[key] === wanted);
  }

  // A whole control is set before it says so, or a split would take from its other shares.
  function take(row) {
    const wished = [...wishes(row)];
    for (const control of new Set(wished.map(([field]) => field.closest(".control")))) {
      const own = wished.filter(([field]) => control.contains(field));
      for (const [field, key, wanted] of own) field[key] = wanted;
      own[0][0].dispatchEvent(new Event("input", { bubbles: true }));
    }
  }

  function advise(coach) {
    const prompt = coach.closest(".prompt");
    const id = prompt.querySelector(`[name="${prompt.dataset.slot}"]`).value;
    fill(coach.lastElementChild, `${document.body.dataset.address}coach/${id}/`, () => coach.open);
  }

  function watch() {
    for (const box of all(document, "[data-worked-out]:not([hidden])"))
      fill(box, box.dataset.workedOut);
  }

  let timer;
  document.addEventListener("htmx:after:swap", () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      all(document, ".coach[open]").forEach(advise);
      watch();
    }, SETTLE_MS);
  });
  document.addEventListener("click", ({ target }) => {
    const row = target.closest("[data-advice]");
    if (row) take(row);
  });
  document.addEventListener("prompt:values", ({ target }) =>
    all(target, "[data-advice]").forEach(mark),
  );
  document.addEventListener("coach:wanted", ({ target }) =>
    target.matches(".coach") ? advise(target) : watch(),
  );
  if (!document.body.matches(".fight")) watch();
})();
