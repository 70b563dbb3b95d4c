// A button with data-copy copies the field of that id. Plain http has no navigator.clipboard.
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  document.getElementById(button.dataset.copy).select();
  if (document.execCommand("copy")) button.querySelector("span").textContent = "Copied";
});
