// Fits a field to its room: puts each place where it belongs, shrinks whatever is too full, and
// draws a line from each fighter to his foe. Pages carry no inline styles, so this is done here.
(() => {
  const SMALLEST = 5;
  const MOST_LINES = 40;
  const HOST = 40;
  const MOST_TO_GROW_FOR = 30;
  const all = (root, selector) => [...root.querySelectorAll(selector)];
  const rem = () => parseFloat(getComputedStyle(document.documentElement).fontSize);
  const px = (element, sizes) =>
    Object.entries(sizes).forEach(([name, size]) => element.style.setProperty(name, `${size}px`));

  function frame(ground) {
    const { clientWidth, clientHeight } = ground.parentElement;
    const ratio = Number(ground.dataset.ratio) || clientWidth / clientHeight;
    const width = Math.min(clientWidth, clientHeight * ratio);
    px(ground, { width, height: width / ratio });
    return [width, width / ratio];
  }

  // Along one axis, each stretch between two edges grows with the fullest place that lies across it.
  function warp(boxes, wants, axis) {
    const spans = boxes.map((box) => [box[2 + axis], box[4 + axis]]);
    const edges = [...new Set([0, 100, ...spans.flat()])].sort((a, b) => a - b);
    const stretches = edges.slice(1).map((to, n) => {
      const from = edges[n];
      const needs = spans.map(([a, b], m) => (a <= from && to <= b ? wants[m] / (b - a) : 0));
      return { from, to, rate: Math.max(...needs) };
    });
    const upTo = (at) =>
      stretches.reduce(
        (sum, { from, to, rate }) => sum + rate * Math.max(0, Math.min(at, to) - from),
        0,
      );
    return (at) => upTo(at) / upTo(100);
  }

  // A place leaves a gutter for the ways wherever it has a neighbour.
  function roomsOf(arena, places, size) {
    const boxes = places.map((place) => place.dataset.box.split(" ").map(Number));
    const standing = places.map(standingIn);
    const wants = (least) => standing.map((n) => Math.sqrt(least + Math.min(n, MOST_TO_GROW_FOR)));
    // An empty place needs the width of its name, but little height.
    const shares = [places.length / 3, places.length / 9].map((least, axis) =>
      arena.matches(".elastic") ? warp(boxes, wants(least), axis) : (at) => at / 100,
    );
    const gutter = rem() * (places.length > 9 ? 0.7 : 1.1);
    return boxes.map((box) => {
      const [x, y, left, top, right, bottom] = box.map((at, n) => {
        const inset = n < 2 ? 0 : at % 100 ? gutter : rem() / 2;
        return shares[n % 2](at) * size[n % 2] + (n < 4 ? inset : -inset);
      });
      return { x, y, left, top, right, bottom };
    });
  }

  const overflows = (box) =>
    box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

  function setFit(box, size) {
    if (box.dataset.fit !== String(size)) box.dataset.fit = size;
  }

  // Trying every size takes too long with a host, so there each box starts near its last one.
  const fitted = new Map();
  const keyOf = (box, arena) => `${box.id} ${arena.clientWidth} ${arena.clientHeight}`;
  const standingIn = (box) => box.querySelectorAll(".token:not(.out)").length;

  function firstTry(box, arena) {
    const last = fitted.get(keyOf(box, arena));
    return last ? Math.max(0, last.size - (standingIn(box) < last.standing)) : 0;
  }

  function fit(arena) {
    const boxes = all(arena, "[data-fit]");
    const isHost = arena.querySelectorAll(".token").length > HOST;
    const firstTries = boxes.map((box) => (isHost ? firstTry(box, arena) : 0));
    arena.style.removeProperty("--grow");
    boxes.forEach((box, n) => setFit(box, firstTries[n]));
    // All are measured together, so that each size costs one layout however many there are.
    const isTooFull = (box) => box.dataset.fit < SMALLEST && overflows(box);
    for (let left = boxes.filter(isTooFull); left.length; left = left.filter(isTooFull))
      for (const box of left) setFit(box, Number(box.dataset.fit) + 1);

    // Only the places that are much fuller than the rest have smaller tokens than they do.
    const sizes = boxes.filter((box) => box.querySelector(".token")).map((box) => box.dataset.fit);
    const even = Math.min(Math.max(0, ...sizes), 2);
    const keys = boxes.map((box) => keyOf(box, arena));
    fitted.clear();
    boxes.forEach((box, n) => {
      setFit(box, Math.max(even, box.dataset.fit));
      fitted.set(keys[n], { size: Number(box.dataset.fit), standing: standingIn(box) });
    });
    if (isHost || !even) return;

    // The steps between sizes are coarse, so all the faces then grow into what room is left.
    const fitting = boxes.filter((box) => !overflows(box));
    for (const grow of [1.45, 1.3, 1.15, 1]) {
      arena.style.setProperty("--grow", grow);
      if (!fitting.some(overflows)) break;
    }
  }

  function offer(place, { left, top, right, bottom }) {
    px(place, { "--most-width": right - left, "--most-height": bottom - top });
  }

  // As near to its own point as its room allows.
  function spotOf({ offsetWidth, offsetHeight }, { x, y, left, top, right, bottom }) {
    const [across, down] = [offsetWidth / 2, offsetHeight / 2];
    return {
      x: Math.max(left + across, Math.min(x, right - across)),
      y: Math.max(top + down, Math.min(y, bottom - down)),
      across,
      down,
    };
  }

  // A map cannot stretch, so a place with fighters in it takes what room the empty ones leave.
  function spread(places, rooms, [width, height]) {
    const isEmpty = places.map((place) => !place.querySelector(".token"));
    rooms.forEach((room, n) => {
      if (!isEmpty[n]) return;
      const { x, y, across, down } = spotOf(places[n], room);
      Object.assign(room, { left: x - across, top: y - down, right: x + across, bottom: y + down });
    });
    const gap = rem() * 1.5;
    for (const room of rooms.filter((_, n) => !isEmpty[n])) {
      for (const [low, high, near, far, end] of [
        ["top", "bottom", "left", "right", height],
        ["left", "right", "top", "bottom", width],
      ]) {
        const inLine = rooms.filter((one) => one[near] < room[far] && room[near] < one[far]);
        const before = inLine.filter((one) => one[low] < room[low]).map((one) => one[high] + gap);
        const after = inLine.filter((one) => one[low] > room[low]).map((one) => one[low] - gap);
        room[low] = Math.min(room[low], Math.max(0, ...before));
        room[high] = Math.max(room[high], Math.min(end, ...after));
      }
    }
  }

  function fitPlaces(arena, places) {
    const ground = arena.querySelector(".ground");
    const size = ground && frame(ground);
    const rooms = ground ? roomsOf(arena, places, size) : [];
    places.forEach((place, n) => offer(place, rooms[n]));
    fit(arena);
    if (arena.matches(".on-map:has(.token)")) {
      spread(places, rooms, size);
      places.forEach((place, n) => place.querySelector(".token") && offer(place, rooms[n]));
      fit(arena);
    }
    return { size, rooms, fitting: all(arena, "[data-fit]").filter((box) => !overflows(box)) };
  }

  // Fitting restyles every token several times, so it waits until someone moves, falls or overflows.
  const fits = new WeakMap();

  function currentFit(arena, places) {
    const boxes = all(arena, "[data-fit]").map((box) => [
      keyOf(box, arena),
      box.dataset.box,
      box.querySelectorAll(".token").length,
      standingIn(box),
    ]);
    const [key, last] = [boxes.join(), fits.get(arena)];
    if (!arena.matches(".arranged") || last?.key !== key || last.fitting.some(overflows))
      fits.set(arena, { key, ...fitPlaces(arena, places) });
    return fits.get(arena);
  }

  function arrange(arena) {
    const places = all(arena, "[data-box]");
    const { size, rooms } = currentFit(arena, places);
    const spots = places.map((place, n) => spotOf(place, rooms[n]));
    spots.forEach(({ x, y, across, down }, n) =>
      px(places[n], { left: x - across, top: y - down }),
    );
    for (const way of all(arena, "[data-ends]")) drawWay(way, spots, size);
    arena.classList.add("arranged");
    drawLines(arena);
  }

  function set(element, attributes) {
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    return element;
  }
  const svg = (tag, attributes) =>
    set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);

  const STEPS = Array.from({ length: 41 }, (_, n) => n / 40);
  const BOWS = [0, 0.2, -0.2, 0.35, -0.35, 0.5, -0.5, 0.7, -0.7, 1, -1];
  const covers = ({ x, y, across, down }, point, margin = 0) =>
    Math.abs(point.x - x) < across + margin && Math.abs(point.y - y) < down + margin;

  // The third point of a curve between two, so many times their distance to its right.
  const bendOf = (from, to, bow) => ({
    x: (from.x + to.x) / 2 - (to.y - from.y) * bow,
    y: (from.y + to.y) / 2 + (to.x - from.x) * bow,
  });

  function pointsOf(from, bend, to) {
    const at = (t, axis) =>
      (1 - t) ** 2 * from[axis] + 2 * t * (1 - t) * bend[axis] + t * t * to[axis];
    return STEPS.map((t) => ({ x: at(t, "x"), y: at(t, "y") }));
  }

  // It bows round a third place, which it would otherwise seem to join.
  function drawWay(way, spots, [width, height]) {
    const [from, to] = way.dataset.ends.split(" ").map((n) => spots[n]);
    const others = spots.filter((spot) => spot !== from && spot !== to);
    const whole = { x: width / 2, y: height / 2, across: width / 2, down: height / 2 };
    const margin = rem() / 2;
    const isLost = (point) =>
      !covers(whole, point, -margin) || others.some((spot) => covers(spot, point, margin));
    let best;
    for (const bow of BOWS) {
      const bend = bendOf(from, to, bow);
      const between = pointsOf(from, bend, to).filter((p) => !covers(from, p) && !covers(to, p));
      const lost = between.filter(isLost).length;
      if (!best || lost < best.lost) best = { bend, between, lost };
      if (!lost) break;
    }
    const { bend, between } = best;
    for (const path of all(way, ":scope > path"))
      set(path, { d: `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${to.x} ${to.y}` });
    // Its signs go in the middle of the part that neither of its places hides.
    const [one, other] = [between.length - 1, between.length].map((n) => between[n >> 1] ?? bend);
    for (const sign of all(way, "svg"))
      set(sign, { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 });
  }

  // By its offsets, which no animation disturbs. One that is scrolled away is at its place's edge.
  function centreOf(token) {
    const disc = token?.querySelector(".disc");
    if (!disc?.offsetWidth) return null;
    const r = disc.offsetWidth / 2;
    let [x, y] = [r, r];
    for (let box = disc; !box.matches("[data-arena]"); box = box.offsetParent) {
      if (box.matches("[data-fit]")) y = Math.max(0, Math.min(y - box.scrollTop, box.offsetHeight));
      [x, y] = [x + box.offsetLeft + box.clientLeft, y + box.offsetTop + box.clientTop];
    }
    return { x, y, r };
  }

  // It bows to its right, so two who face each other have a line each.
  function arrow(from, to, head) {
    const bow = Math.min(0.35, 40 / Math.hypot(to.x - from.x, to.y - from.y));
    const bend = bendOf(from, to, bow);
    const toward = ({ x, y }, angle, far) => ({
      x: x + Math.cos(angle) * far,
      y: y + Math.sin(angle) * far,
    });
    const [out, back] = [from, to].map(({ x, y }) => Math.atan2(bend.y - y, bend.x - x));
    const [start, tip] = [toward(from, out, from.r), toward(to, back, to.r + 2)];
    const [one, other] = [-0.45, 0.45].map((turn) => toward(tip, back + turn, head));
    const at = ({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`;
    return `M${at(start)}Q${at(bend)} ${at(tip)}M${at(one)}L${at(tip)} ${at(other)}`;
  }

  // Among too many lines none can be followed, so a great battle shows only those of note.
  function drawLines(arena) {
    arena.querySelector(".foe-lines")?.remove();
    const fighting = all(arena, "[data-foe]");
    const isOfNote = (token) => token.matches(".has-turn, .boss, .played, [aria-pressed=true]");
    const lines = svg("svg", { class: "foe-lines", "aria-hidden": true });
    for (const token of fighting.length > MOST_LINES ? fighting.filter(isOfNote) : fighting) {
      const foe = arena.querySelector(`[data-token="${token.dataset.foe}"]`);
      const [from, to] = [token, foe].map(centreOf);
      const side = token.className.match(/side-\d/)[0];
      const strong = token.matches(".has-turn, [aria-pressed=true]") ? " strong" : "";
      if (from && to)
        lines.append(svg("path", { class: side + strong, d: arrow(from, to, rem() / 2) }));
    }
    if (lines.children.length) arena.append(lines);
  }

  // A token that has changed places slides there.
  const stood = new Map();
  const still = matchMedia("(prefers-reduced-motion: reduce)");

  function slide(arena) {
    const tokens = all(arena, ".place [data-token]");
    const spots = tokens.map((token) => centreOf(token) ?? { x: 0, y: 0 });
    tokens.forEach((token, n) => {
      const [was, { x, y }] = [stood.get(token.dataset.token), spots[n]];
      const place = token.closest(".place");
      stood.set(token.dataset.token, { x, y, name: place.dataset.place });
      if (!was || was.name === place.dataset.place || still.matches) return;
      const timing = { duration: 450, easing: "ease-out" };
      token.animate({ translate: [`${was.x - x}px ${was.y - y}px`, "0 0"] }, timing);
      place.animate({ overflow: ["visible", "visible"], zIndex: [2, 2] }, timing);
    });
  }

  // It hears of an arena when first told to watch it, and does so before the page is next painted.
  const sizes = new ResizeObserver((entries) => {
    for (const { target } of entries.filter((entry) => entry.contentRect.width)) {
      arrange(target);
      slide(target);
    }
  });

  function watch() {
    sizes.disconnect();
    for (const arena of all(document, "[data-arena]")) sizes.observe(arena);
  }

  document.addEventListener("htmx:after:swap", watch);
  document.addEventListener("field:chosen", () => all(document, "[data-arena]").forEach(drawLines));
  document.addEventListener(
    "scroll",
    ({ target }) => target.matches?.("[data-fit]") && drawLines(target.closest("[data-arena]")),
    true,
  );
  watch();
})();
