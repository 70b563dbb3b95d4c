// The fight page around its prompts: tokens, the dialog, the log and the focus.
(() => {
  const { address } = document.body.dataset;
  const isGm = document.body.classList.contains("gm");
  const [dialog, sheet, log, desk, toasts, widen] = [
    "modal",
    "dialog",
    "log",
    "desk",
    "toasts",
    "widen",
  ].map((id) => document.getElementById(id));
  const story = log.parentElement;
  const load = (url, target) =>
    htmx.ajax("GET", url, { source: target, target, swap: "innerHTML" });

  async function open(url) {
    await load(url, sheet);
    if (!sheet.children.length || dialog.open) return;
    dialog.showModal();
    toasts.replaceChildren();
    dialog.append(toasts);
  }

  dialog.addEventListener("close", () => {
    if (dialog.open) return;
    document.body.append(toasts);
    sheet.replaceChildren();
  });

  const targetList = () => desk.querySelector(".panel [data-name=target]:not(:disabled) select");

  function aimAt(fighter) {
    const tap = new CustomEvent("fighter:tap", { detail: fighter, cancelable: true });
    if (!document.dispatchEvent(tap)) return true;
    const list = !isGm && targetList();
    const option = list?.querySelector?.(`[value="${fighter}"]:not(:disabled)`);
    if (!option || option.selected) return false;
    option.selected = true;
    return list.dispatchEvent(new Event("input", { bubbles: true }));
  }

  document.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (event.target.matches("dialog") && !inside(event.target, event)) event.target.close();
    if (!button) return;
    if (button.matches(".go *")) {
      // The browser's own submitting would first search every field for autofill, which takes longer than the rest.
      event.preventDefault();
      button.form.dispatchEvent(
        new SubmitEvent("submit", { submitter: button, bubbles: true, cancelable: true }),
      );
    }
    const { fighter, dialog: url, opens } = button.dataset;
    if (opens) {
      button.closest("dialog")?.close();
      document.getElementById(opens).showModal();
    } else if (url) open(url);
    else if (fighter && !aimAt(fighter)) open(`${address}fighter/${fighter}/`);
  });

  function inside(box, { clientX: x, clientY: y }) {
    const { left, right, top, bottom } = box.getBoundingClientRect();
    return x >= left && x <= right && y >= top && y <= bottom;
  }

  document.addEventListener("prompt:values", () => {
    if (desk.querySelector(".panel")) markTokens();
  });

  // The board is the same for every player, so his tokens, target and attackers are marked here.
  function markTokens() {
    const toward = desk.querySelector(".panel [data-name=toward]:not(:disabled) select");
    const target = (targetList() ?? toward)?.value;
    const onMe = [...document.querySelectorAll("[data-own]")].flatMap(({ dataset }) =>
      dataset.foes.split(" "),
    );
    for (const token of document.querySelectorAll(".token")) {
      token.classList.toggle("targeted", token.dataset.fighter === target);
      token.classList.toggle("on-me", onMe.includes(token.dataset.fighter));
      token.classList.toggle(
        "mine",
        Boolean(document.getElementById(`own-${token.dataset.fighter}`)),
      );
    }
  }
  document.addEventListener("htmx:after:swap", markTokens);
  markTokens();

  document.addEventListener("done", ({ target }) => {
    toasts.replaceChildren();
    target.closest?.("dialog")?.close();
  });

  // A switch in the dialog is not redrawn, so it must not be left in sight once it has been flipped.
  dialog.addEventListener(
    "htmx:after:request",
    ({ target }) => target.role === "switch" && dialog.close(),
  );

  function toast(text, tone = "error") {
    const note = Object.assign(document.createElement("p"), {
      className: `toast ${tone}`,
      textContent: text,
    });
    toasts.replaceChildren(note);
  }

  // One that had only faded would show again whenever the toasts are moved.
  toasts.addEventListener(
    "animationend",
    ({ target, animationName }) => animationName === "leave" && target.remove(),
  );

  function unanswered({ method }) {
    toast(
      method === "GET"
        ? "No reply came. Try again."
        : "No reply came. If it does not show, try again: it will count only once.",
    );
  }

  document.addEventListener(
    "htmx:error",
    ({ target, detail }) => target.id !== "link" && unanswered(detail.ctx.request),
  );

  document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
    if (ctx.response?.headers.has("Idempotent-Replayed"))
      toast("That had already counted, so it was not done again.", "info");
  });

  document.addEventListener("htmx:before:response", (event) => {
    const { status } = event.detail.ctx.response;
    if (status === 409 && event.target.matches("dialog :is(.prompt, .rolls)")) {
      event.target.addEventListener("htmx:finally:request", () => dialog.close());
    }
    if (status < 400 || [409, 422, 429, 503].includes(status)) return;
    event.preventDefault();
    if (event.target.id === "link") return;
    // A proxy's own error says nothing of what the server did.
    if (status > 500) unanswered(event.detail.ctx.request);
    else toast(`That did not work (error ${status}). The fight is as it was.`);
  });

  // The log: lines open into their workings, and what is new since its reader acted stands out.
  let latest = log.lastElementChild;
  let newest = null;
  let room = 0;

  log.addEventListener(
    "toggle",
    async ({ target: line }) => {
      if (!line.open) return;
      await load(
        `${address}log/${line.dataset.step}/${line.dataset.place}/`,
        line.lastElementChild,
      );
      line.scrollIntoView({ block: "nearest" });
    },
    true,
  );

  document.addEventListener("htmx:before:request", ({ detail }) => {
    if (detail.ctx.request.action.endsWith("/answer/") && !desk.querySelector(".roll")) {
      log.dataset.lastActed = Number(log.lastElementChild?.dataset.step ?? 0) + 1;
      for (const line of log.querySelectorAll("[open]")) line.open = false;
      widen.ariaPressed = false;
    }
  });

  widen.addEventListener("click", () => {
    widen.ariaPressed = widen.ariaPressed !== "true";
    showNews();
  });

  // A prompt that unfolds takes room from the log, which keeps its latest lines in sight.
  desk.addEventListener(
    "toggle",
    ({ target }) => {
      if (target.open && !isGm) story.scrollTop = story.scrollHeight;
    },
    true,
  );

  // Where not all of the news fits, the log starts at `from`, the first line of the last update.
  function showNews(from) {
    const lines = [...log.querySelectorAll(".line")];
    const own = [...document.querySelectorAll(".own-name button")].map((name) =>
      name.textContent.trim(),
    );
    for (const line of lines) {
      line.classList.toggle("old", Number(line.dataset.step) < Number(log.dataset.lastActed));
      line.classList.toggle(
        "about-me",
        own.some((name) => line.querySelector("span").textContent.includes(name)),
      );
    }
    if (log.querySelector("[open]")) return;
    const first = from ?? log.querySelector(".line:not(.old, :has(~ h2 ~ h2))");
    const heading = first?.previousElementSibling?.closest("h2");
    story.scrollTop = first ? (heading ?? first).offsetTop - 4 : story.scrollHeight;
  }

  document.addEventListener("htmx:sse:after:message", ({ detail }) => {
    if (detail.message.event) return;
    const isNews = log.lastElementChild !== latest;
    if (isNews) newest = latest?.isConnected ? latest.nextElementSibling : null;
    requestAnimationFrame(() => {
      // A prompt can arrive with no new line, and take the room where the latest ones were.
      if (isNews || story.clientHeight < room) showNews(newest);
      else if (!log.querySelector(".old")) showNews();
      room = story.clientHeight;
    });
    latest = log.lastElementChild;
  });
  showNews();

  // An answered prompt takes the focus away with it. The desk holds it until the next one comes.
  let focused;
  let byKeyboard = false;
  document.addEventListener("focusin", ({ target }) => (focused = target));
  document.addEventListener("pointerdown", () => (byKeyboard = false));
  document.addEventListener("keydown", (event) => {
    byKeyboard = true;
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });

  function keepFocus() {
    const now = document.activeElement;
    if (dialog.open && !dialog.contains(now)) dialog.querySelector("[aria-invalid]")?.focus();
    if (!byKeyboard || dialog.open || !focused || (now !== desk && now !== document.body)) return;
    (desk.querySelector("[data-key=n]") ?? desk).focus({ preventScroll: true });
  }
  document.addEventListener("htmx:after:swap", keepFocus);
  dialog.addEventListener("close", keepFocus);
})();
