// The GM's keys: one for each common action, and digits for real dice.
(() => {
  const PAUSE_MS = 1500;
  const keysOn = document.getElementById("keys-on");
  keysOn.checked = localStorage.keys !== "off";
  keysOn.addEventListener("change", () => (localStorage.keys = keysOn.checked ? "on" : "off"));

  let typed = { roll: null, digits: "", at: 0 };

  // One digit for each pad of several, or a whole number for a single pad. Enter then sends it.
  function type(roll, digit) {
    const pads = [...roll.querySelectorAll(".pad")];
    const goesOn =
      roll === typed.roll &&
      Date.now() - typed.at < PAUSE_MS &&
      typed.digits.length < Math.max(2, pads.length);
    const digits = (goesOn ? typed.digits : "") + digit;
    typed = { roll, digits, at: Date.now() };
    const pad = pads.length > 1 ? pads[digits.length - 1] : pads[0];
    const faces = pads.length > 1 ? [digit, digit * 10] : [Number(digits) || 10];
    const key = faces.map((face) => pad?.querySelector(`[value="${face}"]`)).find(Boolean);
    // With no such face, nothing must send the one that the first digit matched.
    (key ?? roll.closest("dialog, #desk")).focus();
    (key ?? roll.closest(".rolls").querySelector(".take-back")).click();
  }

  document.addEventListener("keydown", (event) => {
    const writing = event.target.matches(
      "input:not([type=radio], [type=checkbox], [type=range]), textarea, select",
    );
    if (
      !keysOn.checked ||
      writing ||
      event.repeat ||
      event.ctrlKey ||
      event.metaKey ||
      event.altKey
    )
      return;
    const dialog = document.querySelector("dialog[open]");
    const roll = event.target.closest(".roll") ?? (dialog ?? document).querySelector(".roll");
    if (roll && /^\d$/.test(event.key)) type(roll, event.key);
    else if (!dialog)
      document.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`)?.click();
  });
})();
