// A tap counts only on what has been under the thumb long enough to be seen. Otherwise the second
// tap of a double, or one meant for what has just gone, would answer a prompt that nobody has read.
(() => {
  const WATCHED = ":is(#desk, #tools, dialog) :is(button, a.button, [type=radio], [type=checkbox])";
  const watched = () => [...document.querySelectorAll(WATCHED)];
  const subjectOf = (form) =>
    [...form.querySelectorAll("[type=hidden]")].map(({ value }) => value).join();
  const meanings = new WeakMap();
  const timers = new WeakMap();
  let places = new Map();

  function unsettle(things) {
    const wait = parseFloat(getComputedStyle(document.body).getPropertyValue("--settling"));
    for (const thing of wait ? things : []) {
      thing.setAttribute("aria-disabled", "true");
      clearTimeout(timers.get(thing));
      timers.set(
        thing,
        setTimeout(() => thing.removeAttribute("aria-disabled"), wait),
      );
    }
  }

  // Morphing keeps a button and changes what it does, so it is known by what it would send.
  function withNewMeaning() {
    const forms = new Map([[null, ""]]);
    return watched().filter((thing) => {
      const form = thing.closest("form");
      if (!forms.has(form)) forms.set(form, subjectOf(form));
      const meaning = [
        forms.get(form),
        thing.textContent,
        thing.value,
        thing.dataset.dialog,
        thing.getAttribute("hx-vals"),
      ].join();
      const was = meanings.get(thing);
      meanings.set(thing, meaning);
      return meaning !== was;
    });
  }

  function hasSlid(thing) {
    const [was, now] = [places.get(thing), thing.getBoundingClientRect()];
    return (
      was &&
      (Math.abs(now.top - was.top) > now.height / 2 ||
        Math.abs(now.left - was.left) > now.width / 2)
    );
  }

  document.addEventListener("htmx:before:swap", () => {
    places = new Map(watched().map((thing) => [thing, thing.getBoundingClientRect()]));
  });
  document.addEventListener("htmx:after:swap", () =>
    unsettle([...withNewMeaning(), ...watched().filter(hasSlid)]),
  );
  withNewMeaning();

  // A dialog that opens or closes puts other things under the thumb.
  new MutationObserver(
    (changes) => changes.some(({ target }) => target.matches("dialog")) && unsettle(watched()),
  ).observe(document.body, { subtree: true, attributeFilter: ["open"] });

  addEventListener(
    "click",
    (event) => {
      const thing = event.target.closest("label")?.control ?? event.target.closest(WATCHED);
      // A key's click has no detail.
      if (!thing || !event.detail) return;
      if (thing.hasAttribute("aria-disabled")) {
        event.preventDefault();
        event.stopPropagation();
      } else if (thing.type === "submit") unsettle([thing]);
    },
    true,
  );

  // htmx drops what a form sends while it awaits a reply, which is right for a second tap. But the
  // next prompt can come before that reply, and an answer to it must wait its turn.
  const awaiting = new WeakMap();
  document.addEventListener("htmx:before:request", ({ target }) => {
    if (target.matches("form")) awaiting.set(target, { subject: subjectOf(target) });
  });
  addEventListener(
    "submit",
    ({ target: form, submitter }) => {
      const sent = awaiting.get(form);
      if (sent && sent.subject !== subjectOf(form))
        sent.next = { subject: subjectOf(form), submitter };
    },
    true,
  );
  document.addEventListener("htmx:finally:request", ({ target: form }) => {
    const next = awaiting.get(form)?.next;
    awaiting.delete(form);
    if (!next) return;
    setTimeout(() => {
      if (form.isConnected && subjectOf(form) === next.subject) form.requestSubmit(next.submitter);
    });
  });
})();
