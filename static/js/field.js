// Fits a field to its room: puts each place where it belongs, shrinks whatever is too full, and
// draws a line from each fighter to his foe. Pages carry no inline styles, so this is done here.
(() => {
  const SMALLEST = 5;
  const MOST_LINES = 40;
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

  // A place leaves a gutter for the ways wherever it has a neighbour.
  function roomOf(place, size, gutter) {
    const [x, y, ...edges] = place.dataset.box.split(" ").map(Number);
    const [left, top, right, bottom] = edges.map((edge, n) => {
      const inset = edge % 100 ? gutter : 4;
      return (edge * size[n % 2]) / 100 + (n < 2 ? inset : -inset);
    });
    return { x: (x * size[0]) / 100, y: (y * size[1]) / 100, left, top, right, bottom };
  }

  const overflows = (box) =>
    box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

  // All are measured together, so that each size costs one layout however many there are.
  function shrink(boxes, from) {
    let size = from;
    for (let left = boxes; left.length && size <= SMALLEST; left = left.filter(overflows)) {
      for (const box of left) box.dataset.fit = size;
      size++;
    }
  }

  // Only the places that are much fuller than the rest have smaller tokens than they do.
  function fit(arena) {
    const boxes = all(arena, "[data-fit]");
    shrink(boxes, 0);
    const sizes = boxes.filter((box) => box.querySelector(".token")).map((box) => box.dataset.fit);
    const even = Math.min(Math.max(0, ...sizes), 2);
    for (const box of boxes) box.dataset.fit = Math.max(even, box.dataset.fit);
  }

  function arrange(arena) {
    const ground = arena.querySelector(".ground");
    const size = ground && frame(ground);
    const places = all(arena, "[data-box]");
    const gutter = rem() * (places.length > 9 ? 0.7 : 1.1);
    const rooms = places.map((place) => roomOf(place, size, gutter));
    places.forEach((place, n) => {
      const { left, top, right, bottom } = rooms[n];
      px(place, { "--across": right - left, "--down": bottom - top });
    });
    fit(arena);
    const taken = places.map((place) => [place.offsetWidth, place.offsetHeight]);
    places.forEach((place, n) => {
      const [{ x, y, left, top, right, bottom }, [width, height]] = [rooms[n], taken[n]];
      px(place, {
        left: Math.max(left, Math.min(x - width / 2, right - width)),
        top: Math.max(top, Math.min(y - height / 2, bottom - height)),
      });
    });
    arena.classList.add("arranged");
    drawLines(arena);
  }

  const svg = (tag, attributes) => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    return element;
  };

  // It bows to its right, so two who face each other have a line each.
  function arrow(from, to, head) {
    const bow = Math.min(0.35, 40 / Math.hypot(to.x - from.x, to.y - from.y));
    const bend = {
      x: (from.x + to.x) / 2 - (to.y - from.y) * bow,
      y: (from.y + to.y) / 2 + (to.x - from.x) * bow,
    };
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
    const origin = arena.getBoundingClientRect();
    const centre = (token) => {
      const { x, y, width } = token?.querySelector(".disc").getBoundingClientRect() ?? {};
      return width && { x: x - origin.x + width / 2, y: y - origin.y + width / 2, r: width / 2 };
    };
    const lines = svg("svg", { class: "foe-lines", "aria-hidden": true });
    for (const token of fighting.length > MOST_LINES ? fighting.filter(isOfNote) : fighting) {
      const foe = arena.querySelector(`[data-token="${token.dataset.foe}"]`);
      const [from, to] = [token, foe].map(centre);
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
    const spots = tokens.map((token) => token.getBoundingClientRect());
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
    for (const { target } of entries)
      if (target.isConnected && target.clientWidth)
        [arrange, slide].forEach((step) => step(target));
  });

  function watch() {
    sizes.disconnect();
    for (const arena of all(document, "[data-arena]")) sizes.observe(arena);
  }

  document.addEventListener("htmx:after:swap", watch);
  document.addEventListener("field:changed", watch);
  watch();
})();
