// The GM chooses fighters by their tokens, and then what becomes of them or where they go.
(() => {
  const DRAG_PX = 8;
  const { address } = document.body.dataset;
  const [board, bar] = ["board", "chosen"].map((id) => document.getElementById(id));
  const all = (root, selector) => [...root.querySelectorAll(selector)];
  const tokenOf = (id) => board.querySelector(`[data-token="${id}"]`);
  const chosen = new Set();

  // A group's name stands for those of it who are still in the fight.
  const idsOf = (handle) =>
    (handle.matches(".tally") ? all(handle.parentElement, ".token:not(.out)") : [handle]).map(
      (token) => token.dataset.token,
    );
  const isChosen = (handle) =>
    idsOf(handle).length > 0 && idsOf(handle).every((id) => chosen.has(id));

  function show() {
    for (const id of chosen) if (!tokenOf(id)) chosen.delete(id);
    for (const handle of all(board, ".token, .tally")) {
      const pressed = String(isChosen(handle));
      if (handle.getAttribute("aria-pressed") !== pressed)
        handle.setAttribute("aria-pressed", pressed);
    }
    const [first] = chosen;
    const names = [...chosen].map((id) => tokenOf(id).querySelector(".name").textContent.trim());
    const whom = (names.length > 1 ? `${names.length} chosen: ` : "") + names.join(", ");
    if (bar.querySelector(".whom").textContent !== whom)
      bar.querySelector(".whom").textContent = whom;
    bar.elements.fighters.value = [...chosen].join(" ");
    document.body.classList.toggle("choosing", chosen.size > 0);
    for (const button of all(bar, "[data-for-chosen]")) {
      const path = button.dataset.forChosen.replace("{first}", first);
      button.dataset.dialog = `${address}${path}?fighters=${[...chosen].join("+")}`;
      button.disabled = "forOne" in button.dataset && chosen.size > 1;
    }
    // With nobody chosen, a place opens to be changed.
    for (const name of all(board, ".place-name")) {
      const place = encodeURIComponent(name.closest(".place").dataset.place);
      if (chosen.size) delete name.dataset.dialog;
      else name.dataset.dialog = `${address}place/?name=${place}`;
    }
  }

  function choose(ids, wanted) {
    for (const id of ids) chosen[wanted ? "add" : "delete"](id);
    show();
    document.dispatchEvent(new Event("field:chosen"));
  }

  // The bar is about to go, so it hands the focus back.
  function chooseNobody() {
    if (!chosen.size) return;
    if (bar.contains(document.activeElement)) tokenOf([...chosen][0]).focus();
    choose([...chosen], false);
  }

  async function move(ids, place) {
    const values = { fighters: ids.join(" "), place: place.dataset.place };
    chooseNobody();
    await htmx.ajax("POST", `${address}move/`, { source: board, values, swap: "none" });
  }

  board.addEventListener("click", (event) => {
    const handle = event.target.closest(".token, .tally");
    const place = event.target.closest(".place");
    if (handle) {
      choose(idsOf(handle), !isChosen(handle));
    } else if (place && chosen.size) {
      // Or the same tap would go on to open the place.
      event.stopPropagation();
      move([...chosen], place);
    } else if (place && !event.target.closest("button")) place.querySelector(".place-name").click();
    else if (!place) chooseNobody();
  });

  bar.addEventListener("reset", chooseNobody);
  bar.querySelector("[data-move]").addEventListener("click", () => {
    if (!chosen.size || !board.querySelector(".place")) return;
    bar.querySelector(".whom").textContent = "Tap a place, or use the arrow keys and Enter.";
    tokenOf([...chosen][0])
      .closest(".place")
      .querySelector(".place-name")
      .focus();
  });

  // Whatever a dialog or a button of the bar did, it was done to these.
  document.getElementById("modal").addEventListener("close", chooseNobody);
  bar.addEventListener("done", chooseNobody);

  const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !document.querySelector("dialog[open]")) chooseNobody();
    if (!ARROWS[event.key] || !event.target.matches("#board button")) return;
    const alike = all(
      board,
      event.target.matches(".place-name") ? ".place-name" : ".token, .tally",
    );
    alike.at((alike.indexOf(event.target) + ARROWS[event.key]) % alike.length).focus();
    event.preventDefault();
  });

  // Dragging one of the chosen takes them all.
  let drag;
  const placeAt = ({ clientX, clientY }) =>
    document.elementFromPoint(clientX, clientY)?.closest(".place");

  board.addEventListener("pointerdown", (event) => {
    const handle = event.target.closest(".place :is(.token, .tally)");
    if (!handle || event.button || drag) return;
    const ids = isChosen(handle) ? [...chosen] : idsOf(handle);
    if (ids.length) drag = { ids, x: event.clientX, y: event.clientY };
  });

  document.addEventListener("pointermove", (event) => {
    if (!drag) return;
    if (!drag.ghost) {
      if (Math.hypot(event.clientX - drag.x, event.clientY - drag.y) < DRAG_PX) return;
      const token = tokenOf(drag.ids[0]);
      drag.ghost = document.body.appendChild(document.createElement("div"));
      drag.ghost.className = `dragged ${token.className.match(/side-\d/)[0]}`;
      drag.ghost.append(token.querySelector(".face").cloneNode(true));
      if (drag.ids.length > 1) drag.ghost.append(`×${drag.ids.length}`);
    }
    drag.ghost.style.translate = `${event.clientX}px ${event.clientY}px`;
    const over = placeAt(event);
    for (const place of all(board, ".place")) place.classList.toggle("over", place === over);
  });

  function drop(event) {
    const { ghost, ids } = drag ?? {};
    drag = null;
    if (!ghost) return;
    ghost.remove();
    board.querySelector(".over")?.classList.remove("over");
    // A mouse follows a drag with a click.
    const swallow = (click) => click.stopPropagation();
    addEventListener("click", swallow, true);
    setTimeout(() => removeEventListener("click", swallow, true));
    const place = event.type === "pointerup" && placeAt(event);
    if (place && ids.some((id) => !place.contains(tokenOf(id)))) move(ids, place);
  }
  document.addEventListener("pointerup", drop);
  document.addEventListener("pointercancel", drop);
  board.addEventListener("dragstart", (event) => event.preventDefault());

  document.addEventListener("htmx:after:swap", show);
  show();
})();
