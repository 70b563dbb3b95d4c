// Sends each change to an encounter until the server answers, and says "Saved" only of what it has.
// Requests share one queue, so whatever follows an unsent change waits behind it, Start included.
(() => {
  const [PAUSE_MS, PATIENCE_MS] = [1000, 10000];
  const PASSING = [429, 502, 503, 504];
  const saved = document.getElementById("saved");
  const edited = new Set();
  const unanswered = new Set();
  let [cutOff, lost, refused, leaving] = [false, false, false, false];
  let onward;

  const marked = () => document.querySelector("[aria-invalid]");

  function report() {
    const busy = edited.size > 0 || unanswered.size > 0;
    saved.className = cutOff || lost ? "notice error unsaved" : "muted small";
    if (lost) saved.textContent = "A change was not saved. Reload the page to see what is.";
    else if (cutOff)
      saved.textContent =
        "Not saved yet: there is no connection. Keep this page open, and it will be sent.";
    else if (busy || leaving) saved.textContent = "Saving…";
    else if (refused) saved.textContent = "That change was not made";
    else saved.textContent = marked() ? "Saved, except what is marked" : "Saved";
  }

  // Each try has the same key, so it counts once.
  async function persist(address, request) {
    for (;;) {
      try {
        const reply = await fetch(address, {
          ...request,
          signal: AbortSignal.timeout(PATIENCE_MS),
        });
        await reply.clone().text();
        cutOff = PASSING.includes(reply.status);
        if (!cutOff) return reply;
      } catch {
        cutOff = true;
      }
      report();
      await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    }
  }

  document.addEventListener("input", ({ target }) => {
    if (!target.form?.matches("[hx-post]")) return;
    edited.add(target.form);
    report();
  });

  // A field that is left as it was found sends nothing.
  document.addEventListener("focusout", ({ target }) => edited.delete(target.form) && report());

  // Safari can leave the focus in a field, which then has not yet told of its change.
  document.addEventListener(
    "click",
    ({ target }) => {
      if (target.closest("[form=act], a") && edited.has(document.activeElement.form))
        document.activeElement.blur();
    },
    true,
  );

  document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
    if (ctx.request.method !== "POST") return;
    ctx.fetch = persist;
    edited.delete(ctx.sourceElement);
    unanswered.add(ctx);
    report();
  });

  document.addEventListener("htmx:before:request", (event) => {
    const starts = event.detail.ctx.request.submitter?.matches(".launch *");
    if (leaving || (starts && (lost || marked()))) event.preventDefault();
    if (!starts || !marked()) return;
    marked().closest("form").hidden = false;
    marked().closest("details")?.setAttribute("open", "");
    marked().focus();
    const note = Object.assign(document.createElement("p"), {
      className: "toast error",
      textContent: "Put right what is marked first.",
    });
    document.getElementById("toasts").replaceChildren(note);
  });

  document.addEventListener("htmx:before:response", ({ detail: { ctx } }) => {
    if (!unanswered.has(ctx)) return;
    lost ||= ctx.response.status >= 400;
    refused = ctx.response.headers.has("Refused");
    leaving = ctx.response.headers.has("HX-Redirect");
  });

  document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
    if (!unanswered.delete(ctx)) return;
    report();
    if (onward && !lost && !leaving && unanswered.size === 0) location.assign(onward);
    else if (!lost && !leaving) document.body.dispatchEvent(new Event("prepared"));
  });

  // A link waits its turn too. iOS has no beforeunload.
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='/']");
    if (!link || unanswered.size === 0 || event.ctrlKey || event.metaKey) return;
    if (cutOff) leaving = confirm("Your last changes are not saved. Leave without them?");
    else onward = link.href;
    if (!leaving) event.preventDefault();
  });

  addEventListener("beforeunload", (event) => {
    if (!leaving && unanswered.size > 0) event.preventDefault();
  });

  // Back can bring the page out of the browser's memory, though it has been started or deleted since.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
})();
