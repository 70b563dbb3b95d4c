// Says so when a spreadsheet's preview could not follow a choice. The choices stay on the page.
(() => {
  const stale = document.getElementById("stale");
  let latest;

  document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
    latest = ctx;
    ctx.request.body.delete("file");
  });

  document.addEventListener("htmx:before:response", (event) => {
    const { ok, redirected } = event.detail.ctx.response.raw;
    event.detail.ctx.followed = ok && !redirected;
    if (!event.detail.ctx.followed) event.preventDefault();
  });

  document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
    if (ctx === latest) stale.hidden = Boolean(ctx.followed);
  });
})();
