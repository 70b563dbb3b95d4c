// <lab-run> asks the server for one batch of fights after another, and shows all that is known so far.
customElements.define(
  "lab-run",
  class extends HTMLElement {
    connectedCallback() {
      [this.bar, this.count, this.button, this.status, this.results] = [
        "progress",
        ".run-count",
        "button",
        "[role=status]",
        ".run-results",
      ].map((part) => this.querySelector(part));
      this.forms = this.dataset.follows
        .split(" ")
        .filter(Boolean)
        .map((id) => document.getElementById(id));
      this.wanted = !this.dataset.start;
      this.button.onclick = () => (this.running ? this.pause("Go on") : this.play());
      for (const form of this.forms) form.addEventListener("change", () => this.restart());
      // The server sees by itself whether the encounter has changed, and if so starts afresh.
      document.body.addEventListener("prepared", () => this.isConnected && this.play());
      this.restart();
    }

    disconnectedCallback() {
      this.running = false;
    }

    restart() {
      this.tallies = "";
      if (this.wanted) this.play();
    }

    pause(label, news = "") {
      this.running = false;
      this.button.textContent = label;
      this.status.textContent = news;
    }

    // One request at a time: a change made meanwhile only has its reply thrown away.
    async play() {
      this.wanted = this.running = this.stale = true;
      this.className = "started";
      this.button.className = "";
      this.button.textContent = "Stop";
      if (this.asking) return;
      this.asking = true;
      try {
        while (this.running) {
          this.stale = false;
          const batch = await this.ask();
          if (batch.waiting) await this.wait();
          else if (this.running && !this.stale) this.show(batch);
        }
      } catch {
        this.count.textContent = "It could not go on. Try again, or reload the page.";
        this.pause("Try again", this.count.textContent);
      }
      this.asking = false;
    }

    async ask() {
      const query = new URLSearchParams(this.forms.flatMap((form) => [...new FormData(form)]));
      const response = await fetch(this.dataset.address + (this.forms.length ? `?${query}` : ""), {
        method: "POST",
        headers: { "X-CSRFToken": this.dataset.csrf },
        body: new URLSearchParams({ tallies: this.tallies }),
      });
      if (!response.ok) throw new Error(response.statusText);
      return response.json();
    }

    wait() {
      this.count.textContent = "Waiting for other forecasts…";
      return new Promise((resume) => setTimeout(resume, 400 + 400 * Math.random()));
    }

    show({ html, tallies = "", played, total }) {
      this.tallies = tallies;
      this.results.innerHTML = html;
      this.bar.value = total ? played / total : 0;
      const [done, all] = [played, total].map((fights) => fights.toLocaleString("en-GB"));
      this.count.textContent = played < total ? `${done} of ${all} fights` : `${all} fights`;
      if (played < total) return;
      this.className = total ? "finished" : "idle";
      this.pause("Update", "The results are in.");
    }
  },
);

// The calculator's address follows its form, so that a reload keeps the question.
document.addEventListener("htmx:after:swap", () => {
  const form = document.getElementById("attack");
  if (form) history.replaceState(null, "", `?${new URLSearchParams(new FormData(form))}`);
});

// Adding or removing a row is a change too, though no field says so.
document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-add-row], [data-remove-row]")) return;
  document.getElementById("attack")?.dispatchEvent(new Event("input"));
});

// The rest of the page is made for one encounter.
document.addEventListener("change", ({ target }) => target.closest("#source")?.requestSubmit());
