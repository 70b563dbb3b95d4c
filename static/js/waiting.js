// The page of a player who has asked for his seat. It moves on once it would no longer show his number.
(function look() {
  setTimeout(async () => {
    try {
      const reply = await fetch(location.href, {
        redirect: "manual",
        signal: AbortSignal.timeout(10000),
      });
      if (
        reply.type === "opaqueredirect" ||
        (reply.ok && !(await reply.text()).includes('id="code"'))
      )
        return location.reload();
    } catch {
      // The next look may get through.
    }
    look();
  }, 1500);
})();
