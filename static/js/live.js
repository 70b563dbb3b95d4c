// Watches the page's stream. The server beats every 3 s, so silence means that the link is dead.
(() => {
  const SILENCE_MS = 7000;
  const [BRIEF_MS, PATIENT_MS] = [1200, 10000];
  const MOST_UNHEARD = 3;
  let connection;
  let unheard = 0;
  let heard = Date.now();

  const reachable = (within) =>
    fetch("/healthz", { cache: "no-store", signal: AbortSignal.timeout(within) }).then(
      () => true,
      () => false,
    );

  const cutOff = (lost) => {
    document.getElementById("cut-off").hidden = !lost;
    document.body.dataset.link = lost ? "lost" : "live";
  };

  // Connecting again would only push out another page, which would then do the same.
  const giveWay = (reason) => {
    const notice = document.getElementById("crowded");
    document.getElementById("link").remove();
    document.body.dataset.link = "crowded";
    notice.firstElementChild.textContent = reason;
    notice.lastElementChild.addEventListener("click", () => location.reload());
    notice.hidden = false;
  };

  // A browser has six connections to a host, so a tab that opens in the background takes none.
  document.addEventListener("htmx:before:request", (event) => {
    if (event.target.id === "link" && document.hidden) event.preventDefault();
  });

  document.addEventListener("htmx:sse:after:connection", ({ detail }) => {
    // A stream begins with a beat. Replies with none are asking this browser to sign in.
    if (++unheard === MOST_UNHEARD) location.reload();
    connection = detail.connection;
    heard = Date.now();
  });

  document.addEventListener("htmx:sse:before:message", ({ detail }) => {
    heard = Date.now();
    unheard = 0;
    connection.config.connectTimeout = BRIEF_MS;
    cutOff(false);
    const { event, data } = detail.message;
    if (event === "visit") location.assign(data);
    if (event === "reload") location.reload();
    if (event === "crowded") giveWay(data);
    // It was hidden while it connected, too soon for the extension to hear of that and pause.
    if (document.hidden) connection.visibilityHandler();
  });

  document.addEventListener("htmx:sse:error", ({ detail }) => {
    if (detail.status === 404) location.reload();
    cutOff(true);
    // Brief tries find a link soon after it returns, but would never wait out a server that is only slow.
    reachable(2 * BRIEF_MS).then(
      (there) => connection && (connection.config.connectTimeout = there ? PATIENT_MS : BRIEF_MS),
    );
  });

  // While the tab is hidden, the stream is dropped on purpose and the browser lets the screen sleep.
  const wake = () => {
    heard = Date.now();
    if (document.getElementById("board")) navigator.wakeLock?.request("screen").catch(() => {});
  };
  document.addEventListener("visibilitychange", wake);
  document.addEventListener("DOMContentLoaded", wake);

  setInterval(() => {
    if (document.hidden || !document.getElementById("link") || Date.now() - heard < SILENCE_MS)
      return;
    // The browser's spare connections died too. Spend them all now, rather than one on each try.
    if (document.body.dataset.link === "live")
      for (let spare = 0; spare < 5; spare++) reachable(BRIEF_MS / 2);
    cutOff(true);
    connection?.reader?.cancel();
  }, 500);
})();
