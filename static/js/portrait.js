// Crops a portrait on the page, and sends only that square. What cannot be read here is sent as it
// is, and the server says what is wrong with it.
(() => {
  const form = document.getElementById("face-form");
  const canvas = form.querySelector("canvas");
  const zoom = document.getElementById("zoom");
  const error = document.getElementById("portrait-error");
  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const fingers = new Map();
  let file, picture, middle;

  const side = () => Math.min(picture.width, picture.height) / zoom.value;
  const within = (at, length) => Math.min(Math.max(at, side() / 2), length - side() / 2);

  function draw() {
    middle = { x: within(middle.x, picture.width), y: within(middle.y, picture.height) };
    const [pen, size] = [canvas.getContext("2d"), canvas.width];
    pen.clearRect(0, 0, size, size);
    pen.imageSmoothingQuality = "high";
    const corner = [middle.x - side() / 2, middle.y - side() / 2];
    pen.drawImage(picture, ...corner, side(), side(), 0, 0, size, size);
  }

  function move(right, down) {
    const scale = side() / canvas.clientWidth;
    middle = { x: middle.x - right * scale, y: middle.y - down * scale };
    draw();
  }

  function spread() {
    const [one, other] = fingers.values();
    return Math.hypot(one.x - other.x, one.y - other.y) || 1;
  }

  form.addEventListener("change", async ({ target }) => {
    if (!target.files?.length) return;
    const chosen = (file = target.files[0]);
    const read = await createImageBitmap(chosen).catch(() => undefined);
    if (chosen !== file) return;
    picture = read;
    canvas.hidden = document.getElementById("cropping").hidden = !picture;
    error.textContent = "";
    if (!picture) return form.requestSubmit();
    zoom.value = 1;
    middle = { x: picture.width / 2, y: picture.height / 2 };
    draw();
    canvas.focus();
  });

  form.addEventListener("formdata", ({ formData }) => {
    if (picture) {
      const bytes = atob(canvas.toDataURL().split(",")[1]);
      const square = new Blob([Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))]);
      formData.set("portrait", square, "portrait.png");
    } else if (file) formData.set("portrait", file);
  });

  zoom.addEventListener("input", draw);

  canvas.addEventListener("pointerdown", ({ pointerId, x, y }) => {
    canvas.setPointerCapture(pointerId);
    fingers.set(pointerId, { x, y });
  });
  canvas.addEventListener("lostpointercapture", ({ pointerId }) => fingers.delete(pointerId));
  canvas.addEventListener("pointermove", ({ pointerId, x, y }) => {
    const last = fingers.get(pointerId);
    if (!last) return;
    const before = fingers.size > 1 && spread();
    fingers.set(pointerId, { x, y });
    if (before) zoom.value *= spread() / before;
    move((x - last.x) / fingers.size, (y - last.y) / fingers.size);
  });
  canvas.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    move(...ARROWS[event.key].map((way) => way * 12));
  });
})();
