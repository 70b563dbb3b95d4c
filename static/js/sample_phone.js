// This page shares the GM's session, so each of its requests says that it is the sample player's.
(() => {
  const send = fetch;
  window.fetch = (address, options = {}) => {
    const headers = new Headers(options.headers);
    headers.set("Sample-Player", "true");
    return send(address, { ...options, headers });
  };
})();
