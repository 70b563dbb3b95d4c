// Works the field on the page where an encounter is prepared. Whatever can be dragged can also be
// picked up and put down by two taps, which are buttons and so take the keyboard too.
(() => {
  const [NUDGE, DRAG_FROM_PX] = [4, 6];
  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const byId = (id) => document.getElementById(id);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const numberOf = (place) => place.id.replace("place-", "");
  const nameOf = (number) => byId(`place-${number}`)?.dataset.place;
  const onField = (value) => Math.max(0, Math.min(100, Math.round(value)));

  // What the next tap finishes: {does: "put", piece}, {does: "join", from} or {does: "move", from}.
  let hand = {};

  // From an element with no inputs within it, since those would be sent too.
  const send = (action, values) =>
    htmx.ajax("POST", byId("field-editor").dataset[action], {
      source: byId("field-title"),
      values,
    });

  function hint() {
    if (hand.does === "put") return `Tap a place for ${byId(hand.piece).title}.`;
    if (hand.does === "move") return `Tap a spot for ${nameOf(hand.from)}.`;
    if (hand.from) return `Tap the place to join to ${nameOf(hand.from)}.`;
    if (hand.does) return "Tap two places to join them.";
    return "Drag fighters and places about, or tap them.";
  }

  function draw() {
    if (!byId("field-editor")) return;
    if ((hand.piece && !byId(hand.piece)) || (hand.from && !nameOf(hand.from))) hand = {};
    byId("field-editor").dataset.hand = hand.does ?? "";
    if (byId("field-hint").textContent !== hint()) byId("field-hint").textContent = hint();
    const piece = byId(hand.piece);
    byId("field-many").hidden = !(piece?.dataset.count > 1) || hand.whole;
    byId("field-whole").hidden = !piece;
    byId("field-whole").setAttribute("aria-pressed", !!hand.whole);
    byId("field-done").hidden = !hand.does;
    byId("field-done").textContent = hand.does === "join" ? "Done" : "Cancel";
    for (const each of all(".piece")) {
      const isHeld = each === piece || (hand.whole && each.dataset.side === piece.dataset.side);
      each.setAttribute("aria-pressed", !!isHeld);
    }
    for (const place of all("#ground .place")) {
      const number = numberOf(place);
      const isChosen = hand.does ? hand.from === number : byId(`panel-${number}`).open;
      place.querySelector(".place-name").setAttribute("aria-pressed", isChosen);
    }
  }

  function hold(next) {
    hand = next;
    const count = Number(byId(hand.piece)?.dataset.count ?? 0);
    const options = Array.from({ length: count }, (_, n) => new Option(count - n));
    document.querySelector("#field-many select")?.replaceChildren(...options);
    draw();
  }

  function open(number) {
    for (const panel of all(".place-panel")) panel.open = panel.id === `panel-${number}`;
    draw();
  }

  function put(piece, place) {
    const values = { place: numberOf(place), entrant: piece.dataset.entrant };
    if (hand.piece === piece.id && hand.whole) values.whole_side = piece.dataset.side;
    else if (hand.piece === piece.id) values.count = byId("field-many").lastElementChild.value;
    send("put", values);
    hold({});
  }

  function move(place, clientX, clientY) {
    const { x, y, width, height } = document.querySelector(".ground").getBoundingClientRect();
    const spot = [(clientX - x) / width, (clientY - y) / height].map((n) => onField(n * 100));
    send("move", { place, x: spot[0], y: spot[1] });
  }

  function tapPlace(place, byKeyboard) {
    const number = numberOf(place);
    if (hand.does === "put") put(byId(hand.piece), place);
    else if (hand.does === "move") hold({});
    else if (hand.does === "join") {
      if (hand.from && hand.from !== number) send("join", { place: hand.from, other: number });
      hold(hand.once ? {} : { does: "join", from: hand.from ? undefined : number });
    } else {
      const panel = byId(`panel-${number}`);
      open(panel.open ? null : number);
      if (panel.open && byKeyboard) byId(`place-name-${number}`).focus();
      else if (panel.open) panel.firstElementChild.scrollIntoView({ block: "nearest" });
    }
  }

  let [dragged, nudged, afterwards] = [];

  document.addEventListener("click", ({ target, detail, clientX, clientY }) => {
    if (!target.closest("#ground") || dragged?.moved) return;
    const [piece, place] = [target.closest(".piece"), target.closest(".place")];
    const start = target.closest("[data-start]")?.dataset;
    const listed = target.closest("[data-piece]")?.dataset.piece;
    if (hand.does === "move" && detail && target.closest(".battlefield")) {
      move(hand.from, clientX, clientY);
      hold({});
    } else if (piece && piece.id === hand.piece) hold({});
    // With something in hand, a tap on those who stand in another place means that place.
    else if (piece && (!hand.does || place.contains(byId(hand.piece))))
      hold({ does: "put", piece: piece.id });
    else if (place) tapPlace(place, !detail);
    else if (listed) {
      hold({ does: "put", piece: listed });
      byId(listed).focus();
    } else if (start) {
      hold({ does: start.start, from: start.from, once: !!start.from });
      byId(`place-${start.from ?? 0}`)
        .querySelector("button")
        .focus();
    } else if (target.closest("#field-whole")) hold({ ...hand, whole: !hand.whole });
    else if (target.closest("#field-done")) hold({});
    else if (target.closest("[data-closes]")) {
      open(null);
      byId("field-title").focus({ preventScroll: true });
    } else if (target.closest("#add-place")) {
      const number = all(".place-panel").length;
      afterwards = () => open(number);
    } else if (target.closest("[data-picks-field]")) {
      afterwards = () => {
        for (const part of all("#field-editor details")) part.open = false;
        byId("field-editor")?.scrollIntoView({ block: "nearest" });
        byId("field-title")?.focus({ preventScroll: true });
      };
    }
  });

  document.addEventListener("keydown", (event) => {
    const place = event.target.matches("#ground .place-name") && event.target.closest(".place");
    if (event.key === "Escape" && hand.does) hold({});
    else if (event.key === "Escape" && event.target.closest(".place-panel")) {
      document.querySelector(".place-name[aria-pressed=true]").focus();
      open(null);
    } else if (place && ARROWS[event.key]) {
      event.preventDefault();
      // Keys can come faster than the replies that say where it now is.
      const from = nudged?.place === place.id ? nudged.spot : place.dataset.box.split(" ");
      const [x, y] = ARROWS[event.key].map((way, axis) => onField(+from[axis] + way * NUDGE));
      nudged = { place: place.id, spot: [x, y] };
      send("move", { place: numberOf(place), x, y });
    }
  });

  const placeAt = ({ clientX, clientY }) =>
    document.elementFromPoint(clientX, clientY)?.closest("#ground .place");

  document.addEventListener("pointerdown", ({ target, button, clientX, clientY }) => {
    const thing = button === 0 && target.closest("#ground .piece, #ground .place");
    nudged = undefined;
    dragged = thing && { thing, clientX, clientY, box: thing.getBoundingClientRect() };
  });

  document.addEventListener("pointermove", (event) => {
    if (!dragged || dragged.dropped) return;
    const [dx, dy] = [event.clientX - dragged.clientX, event.clientY - dragged.clientY];
    if (!dragged.moved && Math.hypot(dx, dy) < DRAG_FROM_PX) return;
    const { thing, box } = dragged;
    dragged.moved ??= thing.matches(".piece") ? ghostOf(thing, box) : thing;
    dragged.moved.style.translate = `${dx}px ${dy}px`;
    if (dragged.moved === thing) return;
    const over = placeAt(event);
    for (const place of all("#ground .place")) place.classList.toggle("over", place === over);
  });

  // A place clips what it holds, so a copy is what travels.
  function ghostOf(piece, { x, y }) {
    const ghost = document.body.appendChild(piece.cloneNode(true));
    Object.assign(ghost, { id: "piece-ghost", inert: true });
    Object.assign(ghost.style, { left: `${x}px`, top: `${y}px` });
    return ghost;
  }

  function drop(event) {
    if (!dragged?.moved || dragged.dropped) return (dragged = undefined);
    const { thing, box, moved, clientX, clientY } = dragged;
    const isDropped = event.type === "pointerup";
    byId("piece-ghost")?.remove();
    for (const place of all("#ground .over")) place.classList.remove("over");
    if (moved !== thing) {
      if (isDropped && placeAt(event)) put(thing, placeAt(event));
    } else if (isDropped) {
      const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
      move(numberOf(thing), x + event.clientX - clientX, y + event.clientY - clientY);
    } else thing.style.translate = "";
    // The click that ends a drag comes next, and is no tap.
    dragged.dropped = true;
    setTimeout(() => (dragged = undefined));
  }

  document.addEventListener("pointerup", drop);
  document.addEventListener("pointercancel", drop);
  document.addEventListener("toggle", draw, true);
  document.addEventListener("change", ({ target }) => {
    if (target.id === "map" && target.value) target.form.requestSubmit();
  });

  document.body.addEventListener("prepared", () => {
    afterwards?.();
    afterwards = undefined;
    draw();
  });

  draw();
})();
