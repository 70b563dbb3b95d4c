// Unfolds an entrant's options, and keeps them in step with the rest of the page.
(() => {
  const markUnfolded = () => {
    for (const button of document.querySelectorAll("[data-options]")) {
      button.setAttribute("aria-expanded", !document.getElementById(button.dataset.options).hidden);
    }
  };

  // Sent empty, the form comes back as it is stored.
  const load = (form) => {
    for (const part of form.children) part.replaceChildren();
    form.requestSubmit();
  };

  document.addEventListener("click", ({ target }) => {
    const form = document.getElementById(target.closest("[data-options]")?.dataset.options);
    if (!form) return;
    form.hidden = !form.hidden;
    if (!form.hidden && !form.querySelector("[aria-invalid]")) load(form);
    markUnfolded();
  });

  // These buttons fire no change. Captured, since a removed row no longer leads to its form.
  document.addEventListener(
    "click",
    ({ target }) => {
      const form = target.closest(".options .declared button")?.form;
      if (form) setTimeout(() => form.requestSubmit());
    },
    true,
  );

  // An error may have appeared while this change waited its turn, and must then be redrawn.
  // The change before it may have been saved too, which is no change by someone else.
  document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
    if (ctx.sourceElement.querySelector("[aria-invalid]")) ctx.request.body.delete("sound");
    const seen = ctx.sourceElement.querySelector("[name=seen]");
    if (seen) ctx.request.body.set("seen", seen.value);
  });

  document.addEventListener("focusin", ({ target }) => {
    if (target.matches(".stepper input, #name")) target.select();
  });

  // Open options list the sides and the places, and would post an old number or name.
  const names = () =>
    [...document.querySelectorAll("#side option, #ground .place-name")]
      .map((each) => each.textContent)
      .join("\n");
  let listed = names();

  const isMisplaced = (form) => {
    const piece = document.getElementById(form.id.replace("options", "piece"));
    const chosen = form.querySelector("select[name$='.place']");
    const isAtRest =
      !form.querySelector("[aria-invalid]") && !form.contains(document.activeElement);
    return isAtRest && piece && chosen && chosen.value !== piece.closest(".place").dataset.place;
  };

  document.body.addEventListener("prepared", () => {
    markUnfolded();
    const renamed = listed !== (listed = names());
    for (const form of document.querySelectorAll(".options:not([hidden])"))
      if (renamed || isMisplaced(form)) load(form);
  });

  markUnfolded();
})();
