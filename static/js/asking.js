// Shows a GM, on whatever page he has open, who asks for a seat, and sends his answer from there.
(() => {
  const [PAUSE_MS, SETTLE_MS] = [3000, 700];
  const box = document.getElementById("seat-requests");
  const send = (address, options) =>
    fetch(address, { redirect: "manual", signal: AbortSignal.timeout(10000), ...options });

  // A tap that was meant for something else must not land on what has just come or moved here.
  function settle() {
    box.inert = true;
    setTimeout(() => (box.inert = false), SETTLE_MS);
  }

  function show(html) {
    const fresh = document.createRange().createContextualFragment(html);
    const ids = (parent) => [...parent.children].map((form) => form.id).join();
    if (ids(fresh) === ids(box)) return;
    box.replaceChildren(fresh);
    settle();
  }

  async function look() {
    const reply = document.hidden ? null : await send(box.dataset.address).catch(() => null);
    if (reply?.type === "opaqueredirect" || [403, 404].includes(reply?.status)) return;
    if (reply?.ok) await reply.text().then(show, () => {});
    setTimeout(look, PAUSE_MS);
  }
  setTimeout(look, PAUSE_MS / 3);

  box.addEventListener("submit", async (event) => {
    event.preventDefault();
    const form = event.target;
    const address = event.submitter?.getAttribute("formaction") ?? form.action;
    const options = {
      method: "POST",
      body: new URLSearchParams(new FormData(form)),
      headers: { Accept: "text/plain" },
    };
    const reply = await send(address, options).catch(() => null);
    const note = document.createElement("p");
    note.className = reply?.ok ? "toast" : "toast error";
    note.textContent = reply?.ok ? await reply.text() : "No reply came. Try again.";
    document.getElementById("toasts").replaceChildren(note);
    if (!reply?.ok) return;
    form.remove();
    settle();
  });
})();
