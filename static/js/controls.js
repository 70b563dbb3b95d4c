// The controls that do more than hold a value: a split of points, a body figure and a pool of dice.
(() => {
  const all = (root, selector) => [...root.querySelectorAll(selector)];
  const changed = (field) => field.dispatchEvent(new Event("input", { bubbles: true }));
  const element = (tag, className, textContent) =>
    Object.assign(document.createElement(tag), { className, textContent });

  // A split never overspends: raising one share takes from the largest of the others.
  function rebalance(moved) {
    const split = moved.closest(".split");
    const shares = all(split, "[type=range]");
    const floor = (share) => ("required" in share.dataset ? Number(share.dataset.least) : 0);
    const over = () =>
      shares.reduce((sum, share) => sum + share.valueAsNumber, -split.dataset.total);
    const least = Number(moved.dataset.least);
    if (moved.valueAsNumber < least) {
      const rising = moved.valueAsNumber > Number(moved.dataset.was);
      moved.value = rising ? least : floor(moved);
    }
    while (over() > 0) {
      const givers = shares.filter(
        (share) => share !== moved && share.valueAsNumber > floor(share),
      );
      const giver = givers.sort((a, b) => b.value - a.value)[0] ?? moved;
      giver.stepDown();
      if (giver.valueAsNumber < Number(giver.dataset.least)) giver.value = floor(giver);
    }
  }

  function showSplit(split) {
    const shares = all(split, "[type=range]");
    for (const share of shares)
      share.dataset.was = share.parentElement.querySelector("output").textContent = share.value;
    split.querySelector(".left b").textContent = shares.reduce(
      (left, share) => left - share.value,
      split.dataset.total,
    );
    for (const ready of all(split, "[data-ready]")) {
      const points = JSON.parse(ready.dataset.ready);
      ready.ariaPressed = shares.every(
        (share) => share.valueAsNumber === (points[share.dataset.share] ?? 0),
      );
    }
  }

  function showPool(pool, prompt, values) {
    const ticks = all(prompt, ".tick:not(:disabled) :checked[data-note]").map(({ dataset }) => [
      dataset.label,
      dataset.note,
    ]);
    pool.hidden = values.action !== "attack";
    // A reason that holds for only some weapons names each, after a tab.
    const known = Object.entries(JSON.parse(pool.dataset.reasons)[values.target] ?? {})
      .map(([reason, dice]) => [reason.split("\t"), dice])
      .filter(([[, ...weapons]]) => !weapons.length || weapons.includes(values.weapon))
      .map(([[why], dice]) => [why, dice]);
    const reasons = [...known, ...ticks].filter(([, dice]) => Number(dice));
    const die = all(prompt, ".choice:has(:checked) small").find((note) =>
      /^d\d+$/.test(note.textContent),
    )?.textContent;
    const gained = reasons.reduce(
      (sum, [, dice]) => sum + Math.max(0, dice),
      Number(pool.dataset.base),
    );
    const size = reasons.reduce((sum, [, dice]) => sum + Number(dice), Number(pool.dataset.base));
    pool.replaceChildren(
      element("span", "visually-hidden", `A pool of ${size}.`),
      ...Array.from({ length: Math.min(gained, 9) }, (_, n) =>
        element("b", n < size ? "die" : "die lost", die ?? ""),
      ),
      ...reasons.map(([why, dice]) =>
        element("span", `sign ${dice > 0 ? "gain" : "loss"}`, `${dice.replace("-", "−")} ${why}`),
      ),
    );
  }

  document.addEventListener(
    "input",
    ({ target }) => target.matches(".split [type=range]") && rebalance(target),
    true,
  );

  document.addEventListener("click", ({ target }) => {
    const ready = target.closest("[data-ready]");
    if (ready) {
      const shares = all(ready.closest(".split"), "[type=range]");
      for (const share of shares)
        share.value = JSON.parse(ready.dataset.ready)[share.dataset.share] ?? 0;
      changed(shares[0]);
    }
    const part = target.closest(".on-body [data-part]");
    part
      ?.closest(".on-body")
      .querySelector(`input[value="${CSS.escape(part.dataset.part)}"]`)
      ?.click();
  });

  document.addEventListener("prompt:values", ({ target: prompt, detail: values }) => {
    all(prompt, ".split").forEach(showSplit);
    for (const pool of all(prompt, ".pool")) showPool(pool, prompt, values);
    for (const part of all(prompt, ".on-body [data-part]")) {
      const choice = part
        .closest(".on-body")
        .querySelector(`input[value="${CSS.escape(part.dataset.part)}"]`);
      part.classList.toggle("chosen", Boolean(choice?.checked));
    }
    const summary = prompt.querySelector(".more .chosen");
    const unusual = all(prompt, ".more .tick:not(:disabled) :checked[data-label]");
    if (summary) summary.textContent = unusual.length ? ` (${unusual.length} on)` : "";
  });
})();
