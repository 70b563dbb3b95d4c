// Real dice. The faces stay where they were tapped, and go by themselves a moment after the last one.
(() => {
  const all = (root, selector) => [...root.querySelectorAll(selector)];
  const isGiven = (pad) => Boolean(pad.querySelector(":checked, [type=number]")?.value);
  const isThrown = (roll) => all(roll, ".pad").every(isGiven);
  let leaving;

  function hold() {
    clearTimeout(leaving?.timer);
    leaving?.send.classList.remove("counting");
    leaving = undefined;
  }

  function sendNow() {
    const send = leaving?.send;
    hold();
    if (send?.isConnected && !send.disabled) send.form.requestSubmit(send);
  }

  document.addEventListener("prompt:values", ({ target }) => {
    const form = target.closest(".rolls");
    if (!form) return;
    form.querySelector(".send").disabled = !all(form, ".roll").some(isThrown);
    form.querySelector(".take-back").disabled = !all(form, ".pad").some(isGiven);
  });

  document.addEventListener("input", ({ target }) => {
    const form = target.closest(".rolls");
    if (!form) return;
    hold();
    // Sending some alone would slide the next pad under his thumb. A typed total may be half done.
    if (target.type !== "radio" || !all(form, ".roll").every(isThrown)) return;
    const send = form.querySelector(".send");
    const grace = parseFloat(getComputedStyle(send).getPropertyValue("--grace"));
    send.classList.add("counting");
    leaving = { send, timer: setTimeout(sendNow, grace) };
  });

  document.addEventListener("click", ({ target }) => {
    if (!target.matches(".take-back")) return;
    for (const field of all(target.form, ".pad :is(:checked, [type=number])")) {
      if (field.checked) field.checked = false;
      else field.value = "";
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
  });

  // A phone that is put to sleep stops its timers.
  document.addEventListener("visibilitychange", sendNow);

  // A throw that is not whole is left open, or else to the app. Half of one would read as a total.
  document.addEventListener("htmx:config:request", ({ target: form, detail }) => {
    if (!form.matches(".rolls")) return;
    hold();
    const { body } = detail.ctx.request;
    const thrown = all(form, ".roll").filter(isThrown);
    for (const roll of all(form, ".roll")) {
      if (!thrown.includes(roll))
        for (const field of all(roll, ".pad input")) body.delete(field.name);
    }
    if (body.get("then") === "app_dice") return;
    body.delete("slots");
    for (const roll of thrown) body.append("slots", roll.dataset.slot);
  });
})();
