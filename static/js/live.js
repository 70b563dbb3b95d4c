// Watches the page's stream. The server beats every 3 s, so silence means that the link is dead.
(() => {
  const SILENCE_MS = 7000;
  let connection;
  let heard = Date.now();

  const cutOff = (lost) => {
    document.getElementById("cut-off").hidden = !lost;
    document.body.dataset.link = lost ? "lost" : "live";
  };

  document.addEventListener("htmx:sse:before:message", ({ detail }) => {
    connection = detail.connection;
    heard = Date.now();
    cutOff(false);
    const { event, data } = detail.message;
    if (event === "visit") location.assign(data);
    if (event === "reload") location.reload();
  });

  document.addEventListener("htmx:sse:error", ({ detail }) => {
    if (detail.status === 404) location.reload();
    cutOff(true);
  });

  // While the tab is hidden, the stream is dropped on purpose and the browser lets the screen sleep.
  const wake = () => {
    heard = Date.now();
    if (document.getElementById("board")) navigator.wakeLock?.request("screen").catch(() => {});
  };
  document.addEventListener("visibilitychange", wake);
  document.addEventListener("DOMContentLoaded", wake);

  setInterval(() => {
    if (document.hidden || Date.now() - heard < SILENCE_MS) return;
    cutOff(true);
    connection?.reader?.cancel();
  }, 500);
})();
