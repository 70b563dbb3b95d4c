// Tells the server this browser's time zone, and puts right a page that was drawn before it knew.
(() => {
  const cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}`;
  if (document.cookie.split("; ").includes(cookie)) return;
  document.cookie = `${cookie}; path=/; max-age=31536000; samesite=lax${location.protocol === "https:" ? "; secure" : ""}`;
  for (const day of document.querySelectorAll("time[data-day]")) {
    day.textContent = new Date(day.dateTime).toLocaleDateString("en-GB", { dateStyle: "long" });
  }
})();
