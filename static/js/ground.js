// A field for whoever is asked: what he can do about a foe, and on a phone how far off each place is.
(() => {
  const all = (root, selector) => [...root.querySelectorAll(selector)];
  const panel = () => document.querySelector("#desk .panel");
  const rowFor = (foe) => panel()?.querySelector(`.offers[data-foes~="${foe}"]`);
  const valuesOf = (offer) => JSON.parse(offer.dataset.values);
  const isChosen = (offer, values) =>
    Object.entries(valuesOf(offer)).every(([name, value]) => values[name] === value);
  const isGm = document.body.matches(".gm");
  const isLow = matchMedia("(height < 40rem)");
  let chosen = {};
  let tapped;

  // The board is the same for every player, so it is put in his own order here.
  function arrange() {
    const asked = document.getElementById(`own-${panel()?.dataset.asked}`);
    const own = asked ?? document.querySelector("[data-own]");
    if (!own) return;
    const distances = new Map(JSON.parse(own.dataset.distances));
    for (const place of all(document, "#board .place")) {
      const rank = [...distances.keys()].indexOf(place.dataset.place);
      place.classList.toggle("here", rank === 0);
      place.querySelector(".distance").textContent = distances.get(place.dataset.place);
      for (const team of all(place, ".team"))
        team.classList.toggle("ours", team.dataset.side === own.dataset.side);
      // Where not all fit, it is the foes that he must see.
      const hidesThem = isLow.matches && place.querySelector(".ours .token:not(.mine)");
      const matters =
        place.querySelector(".team:not(.ours) :is(.is-fit, .is-hurt)") ||
        (rank === 0 && !hidesThem);
      place.style.order = rank + (matters ? 0 : distances.size + 1);
    }
  }

  // In the rules' order, since each choice may open the next.
  function take(offer, foe) {
    const values = { ...valuesOf(offer), [offer.dataset.foeControl]: String(foe) };
    const controls = all(panel(), ".control").filter(({ dataset }) => dataset.name in values);
    for (const control of controls.sort((a, b) => a.dataset.place - b.dataset.place)) {
      const option = all(control, "option, input").find(
        ({ value }) => value === values[control.dataset.name],
      );
      if (!option || option.disabled) continue;
      option[option.tagName === "OPTION" ? "selected" : "checked"] = true;
      option.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }

  function verb(form) {
    if (chosen.place) return `Go to ${chosen.place}`;
    const row = rowFor(chosen.target ?? chosen.toward);
    const offer = row && all(row, "button").find((one) => isChosen(one, chosen));
    // A row with something pressed takes the place of the list that named the foe.
    if (offer?.matches(":not([hidden]) > [aria-pressed=true]")) {
      const list = form.querySelector(`[data-name=${offer.dataset.foeControl}] select`);
      const deed = chosen.hold === "true" ? "Wait for" : offer.name;
      return `${deed} ${list.selectedOptions[0].text}`;
    }
    const isPlain = !offer || offer.name === "Strike" || chosen.hold === "true";
    return isPlain ? form.dataset.verb : offer.name;
  }

  // The GM chooses tokens for much else, so choosing one only shows what could be done about him.
  function foeForGm() {
    const ids = all(document, "#board .token[aria-pressed=true]").map((one) => one.dataset.token);
    return ids.length === 1 && rowFor(ids[0]) ? ids[0] : (chosen.target ?? chosen.toward);
  }

  function show() {
    const form = panel();
    if (!form?.querySelector(".offers, [data-name=place]")) return;
    if (tapped?.slot !== form.dataset.slot) tapped = undefined;
    if (isGm) tapped = { foe: foeForGm(), slot: form.dataset.slot };
    for (const row of all(form, ".offers")) {
      const offers = all(row, "button");
      const best = new Map();
      // One button for each kind of offer, with the weapon that he has chosen if it will do.
      for (const offer of offers) {
        const worth = (one) => (one?.disabled === false) * (1 + (one && isChosen(one, chosen)));
        const rival = best.get(offer.name);
        if (!rival || worth(offer) > worth(rival)) best.set(offer.name, offer);
      }
      const isAimed = tapped && tapped.foe === (chosen.target ?? chosen.toward);
      for (const offer of offers) {
        offer.hidden = best.get(offer.name) !== offer;
        offer.setAttribute("aria-pressed", Boolean(isAimed) && isChosen(offer, chosen));
      }
      row.hidden = row !== rowFor(tapped?.foe) || (best.size === 1 && !offers[0].disabled);
    }
    if (!isGm) form.querySelector(".go .primary").textContent = verb(form);
  }

  document.addEventListener("prompt:values", ({ target, detail }) => {
    if (target !== panel()) return;
    chosen = detail;
    show();
  });

  // The first tap on a foe chooses the likeliest thing to do about him. The next opens him.
  document.addEventListener("fighter:tap", (event) => {
    const [foe, row] = [event.detail, rowFor(event.detail)];
    if (!row || tapped?.foe === foe) return;
    tapped = { foe, slot: panel().dataset.slot };
    show();
    const isOpen = panel().querySelector(
      `[data-name=target]:not(:disabled) option[value="${foe}"]:not(:disabled)`,
    );
    const open = all(row, "button:not([hidden], :disabled)");
    const likeliest = open.find((one) => "inHand" in one.dataset) ?? open.at(-1);
    if (!isOpen && likeliest) take(likeliest, foe);
    // Where he could be aimed at already, the page does that as it does on no field.
    if (!isOpen || (isOpen.selected && !row.hidden)) event.preventDefault();
  });

  document.addEventListener("click", ({ target }) => {
    const offer = target.closest(".offers > button");
    if (!offer) return;
    take(offer, tapped.foe);
    document.getElementById("chosen")?.reset();
    // He may have been holding his ground, and has now asked for a charge in so many words.
    if (offer.name === "Charge") panel().querySelector("[data-name=hold] :checked")?.click();
  });

  document.addEventListener("field:chosen", show);
  document.addEventListener("htmx:after:swap", arrange);
  arrange();
})();
