// Puts each of the GM's orders into words, as its controls stand.
(() => {
  const textOf = (element) => element.textContent.trim();

  function wordsOf(control) {
    const label = textOf(control.querySelector("legend, label"));
    const [list, number] = ["select", "[type=number]"].map((field) => control.querySelector(field));
    const isMinor = Boolean(control.closest(".more"));
    if (list) {
      const [option] = list.selectedOptions;
      const isUsual = isMinor ? option?.defaultSelected : !list.value;
      if (!option || isUsual) return "";
      const isPlain = ["action", "target", "weapon", "place", "toward"].includes(
        control.dataset.name,
      );
      // Beside an action, the first of any further list is the ordinary way to do it.
      const hasAction = control.closest(".order").querySelector("[data-name=action]");
      if (!isPlain && !isMinor && hasAction && list.selectedIndex === 0) return "";
      return isPlain ? textOf(option) : `${label}: ${textOf(option).toLowerCase()}`;
    }
    if (number) return number.value !== number.min ? `${label} ${number.value}` : "";
    if (control.matches(".split"))
      return [...control.querySelectorAll("[type=range]")]
        .filter((share) => share.valueAsNumber)
        .map((share) => `${share.getAttribute("aria-label")}: ${share.value}`)
        .join(" · ");
    const ticked = [...control.querySelectorAll(":checked")]
      .map((box) => box.dataset.label ?? textOf(box.nextElementSibling))
      .join(", ");
    return ticked && control.matches(".several") ? `${label}: ${ticked}` : ticked;
  }

  const placeOf = (fighter) =>
    document.getElementById(`fighter-${fighter}`)?.closest(".place")?.dataset.place;

  // What an attack comes to on a field, in the words that a player's button has.
  function attackOf(order, { action, target, weapon = "", hold }) {
    const paces = JSON.parse(order.dataset.ranges ?? "{}")[weapon];
    if (action !== "attack" || paces === undefined) return "";
    if (paces) return "Shoot";
    const [here, there] = [order.dataset.fighter, target].map(placeOf);
    if (!here || !there || here === there) return "";
    return hold === "true" ? "Wait for" : "Charge";
  }

  document.addEventListener("prompt:values", ({ target: order, detail: values }) => {
    const sentence = order.querySelector(".sentence");
    if (!sentence) return;
    const controls = [...order.querySelectorAll(".control:not([hidden])")];
    const isMain = (control) => ["action", "target"].includes(control.dataset.name);
    const [main, rest] = [true, false].map((wanted) =>
      controls
        .filter((control) => isMain(control) === wanted)
        .map(wordsOf)
        .filter(Boolean),
    );
    const attack = attackOf(order, values);
    if (attack) main.splice(0, Number(!order.querySelector("[data-name=action]").hidden), attack);
    const [what, how] = sentence.children;
    what.textContent = main.join(" → ") || (rest.length ? "" : "By tactic");
    how.textContent = rest.join(" · ");
  });

  // A refusal must not lie folded away.
  document.addEventListener("htmx:after:swap", () => {
    for (const error of document.querySelectorAll(".order .error:not(:empty)"))
      error.closest(".order").querySelector("details").open = true;
  });
})();
