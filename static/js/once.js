// Gives each POST a key, and the same one until a reply arrives. The server counts a key once.
(() => {
  const UNANSWERED = "unanswered-key";
  const newKey = () => [...crypto.getRandomValues(new Uint32Array(4))].join("-");

  // A plain form's reply is a new page. One reached by Back or Forward is no reply.
  if (performance.getEntriesByType("navigation")[0]?.type !== "back_forward")
    sessionStorage.removeItem(UNANSWERED);

  // The form's own key will not do: after Back, the same form sent again is meant to count again.
  addEventListener("submit", ({ target: form, defaultPrevented }) => {
    const input = form.elements.idempotency_key;
    if (input && !defaultPrevented) input.value = sessionStorage[UNANSWERED] ??= newKey();
  });

  // Only the latest request is repeated. After any other, the same thing is meant afresh.
  let unanswered;

  document.addEventListener(
    "htmx:config:request",
    ({
      detail: {
        ctx: { request },
      },
    }) => {
      if (request.method === "GET" || request.headers["Idempotency-Key"]) return;
      const content = `${request.action} ${new URLSearchParams(request.body)}`;
      const eachTapCounts = request.submitter?.matches("[data-counts-each-tap]");
      if (eachTapCounts || unanswered?.content !== content) unanswered = { content, key: newKey() };
      request.headers["Idempotency-Key"] = unanswered.key;
    },
  );

  document.addEventListener(
    "htmx:after:request",
    ({
      detail: {
        ctx: { request, response },
      },
    }) => {
      if (response.status < 500 && request.headers["Idempotency-Key"] === unanswered?.key)
        unanswered = undefined;
    },
  );
})();
