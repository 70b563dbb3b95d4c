// Sounds for your turn, a hit and a fall. They are made here, and are off until chosen.
(() => {
  const isOn = () => localStorage.sound === "on";
  const lines = () => [...document.querySelectorAll("#log .line")];
  const lastStep = () => Math.max(0, ...lines().map((line) => Number(line.dataset.step)));
  const isAsked = () => Boolean(document.querySelector("#desk .prompt"));
  let audio;
  let [heard, asked] = [lastStep(), isAsked()];

  // Each note is its wave, its pitch at the start and the end, its delay, length and loudness.
  // A phone's speaker gives nothing below about 200 Hz, so the low ones are rich in overtones.
  const SOUNDS = {
    turn: [
      ["sine", 659, 659, 0, 0.35, 0.3],
      ["sine", 988, 988, 0.14, 0.6, 0.3],
    ],
    hit: [
      ["square", 240, 70, 0, 0.14, 0.25],
      ["triangle", 1870, 1760, 0, 0.22, 0.12],
      ["triangle", 2790, 2640, 0, 0.12, 0.08],
    ],
    fall: [
      ["square", 240, 70, 0, 0.14, 0.25],
      ["sawtooth", 330, 82, 0.1, 0.6, 0.18],
      ["square", 150, 45, 0.5, 0.3, 0.25],
    ],
  };

  function play(name, after = 0) {
    // A sleeping context would keep the notes, and play them all when it wakes.
    if (!isOn() || audio?.state !== "running") return;
    for (const [type, from, to, delay, length, loudness] of SOUNDS[name]) {
      const start = audio.currentTime + after + delay;
      const [wave, volume] = [new OscillatorNode(audio, { type }), new GainNode(audio)];
      wave.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + length);
      volume.gain
        .setValueAtTime(loudness, start)
        .exponentialRampToValueAtTime(0.001, start + length);
      wave.connect(volume).connect(audio.destination);
      wave.start(start);
      wave.stop(start + length);
    }
  }

  // An iPhone starts sound only within a tap, and stops it whenever the page is put away.
  function wake() {
    if (!isOn()) return audio?.suspend();
    // Otherwise its ring switch would silence what has been asked for.
    if (navigator.audioSession) navigator.audioSession.type = "playback";
    audio ??= new AudioContext();
    return audio.resume();
  }

  function showSwitches() {
    for (const one of document.querySelectorAll("[data-sound]"))
      one.setAttribute("aria-checked", isOn());
  }

  document.addEventListener("click", async ({ target }) => {
    const flipped = target.closest("[data-sound]");
    if (flipped) localStorage.sound = isOn() ? "off" : "on";
    showSwitches();
    await wake();
    if (flipped) play("turn");
  });
  for (const type of ["touchend", "keydown"]) document.addEventListener(type, wake);
  document.addEventListener("visibilitychange", () => audio && !document.hidden && wake());
  document.addEventListener("htmx:after:swap", showSwitches);
  showSwitches();

  // Five phones need not all ring for one blow: each has its own fighters' hits.
  function isMyHit(line) {
    if (!line.matches(".hit, .wound") || !line.dataset.blow) return false;
    const fighters = JSON.parse(line.dataset.blow).slice(0, 2);
    const own = [...document.querySelectorAll("[data-own]")];
    return !own.length || own.some((card) => fighters.includes(Number(card.dataset.own)));
  }

  document.addEventListener("htmx:sse:after:message", ({ detail }) => {
    if (detail.message.event) return;
    const news = lines().filter((line) => Number(line.dataset.step) > heard);
    const blow = news.some((line) => line.matches(".fall")) ? "fall" : news.some(isMyHit) && "hit";
    if (blow) play(blow);
    if (isAsked() && !asked) play("turn", blow ? 0.8 : 0);
    [heard, asked] = [Math.max(heard, lastStep()), isAsked()];
  });
})();
