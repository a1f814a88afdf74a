// <gorb-bracket> shows the current round until the user scrolls to another, marks the tabs of the
// rounds in view, and draws the lines between tables.

class GorbBracket extends HTMLElement {
  #resizes = new ResizeObserver(() => this.#fit());
  #shown = null;
  /** Whether the user is still looking at the current round. */
  #isFollowing = true;

  connectedCallback() {
    this.patched();
  }

  patched() {
    this.rounds = this.querySelector(".bracket-rounds");
    this.columns = [...this.querySelectorAll(".bracket-round")];
    this.tabs = [...this.querySelectorAll(".tabs a")];
    // The Content Security Policy forbids style attributes in markup.
    this.rounds.style.setProperty("--rows", this.rounds.dataset.rows);
    for (const table of this.querySelectorAll("[data-row]")) {
      table.style.setProperty("--row", table.dataset.row);
      table.classList.toggle("mine", Boolean(table.querySelector(".mine")));
    }
    if (this.#isFollowing) this.rounds.scrollLeft = this.#currentRoundOffset();
    this.rounds.onscroll = () => (this.#inView() === this.#shown ? this.#mark() : this.#turned());
    this.tabs.forEach((tab, at) => {
      tab.onclick = (event) => {
        event.preventDefault();
        const reducesMotion = matchMedia("(prefers-reduced-motion: reduce)").matches;
        const left = this.columns[at].offsetLeft;
        this.rounds.scrollTo({ left, behavior: reducesMotion ? "instant" : "smooth" });
      };
    });
    this.#fit();
    this.#resizes.observe(this.tabs[0].parentElement);
  }

  disconnectedCallback() {
    this.#resizes.disconnect();
  }

  /** Returns the scroll offset at which the current round is in view. */
  #currentRoundOffset() {
    const furthest = this.rounds.scrollWidth - this.rounds.clientWidth;
    return Math.min(this.querySelector(".current")?.offsetLeft ?? 0, furthest);
  }

  #inView() {
    const distances = this.columns.map((each) =>
      Math.abs(each.offsetLeft - this.rounds.scrollLeft),
    );
    return distances.indexOf(Math.min(...distances));
  }

  /** Handles a scroll to another round. A later round is shorter, and may end above the screen. */
  #turned() {
    const before = this.offsetHeight;
    const top = this.getBoundingClientRect().top;
    this.#fit();
    if (this.offsetHeight < before && top < 0) this.scrollIntoView();
  }

  /** Marks the tabs of the rounds that are mostly on screen, and updates `#isFollowing`. */
  #mark() {
    const fromCurrent = Math.abs(this.rounds.scrollLeft - this.#currentRoundOffset());
    this.#isFollowing = fromCurrent <= this.columns[0].offsetWidth / 2;
    for (const [at, column] of this.columns.entries()) {
      const centre = column.offsetLeft + column.offsetWidth / 2 - this.rounds.scrollLeft;
      this.tabs[at].ariaCurrent = centre > 0 && centre < this.rounds.clientWidth ? "true" : null;
    }
  }

  #fit() {
    this.#shown = this.#inView();
    this.#mark();
    const tab = this.tabs[this.#shown];
    const strip = tab.parentElement;
    strip.scrollLeft = tab.offsetLeft - (strip.clientWidth - tab.offsetWidth) / 2;

    // A phone shows one round, and is given only that round's height.
    const tables = [...this.columns[this.#shown].querySelectorAll(".bracket-table")];
    const height = tables.reduce((sum, table) => sum + table.offsetHeight, 0);
    this.style.setProperty("--height", `calc(${height}px + ${tables.length} * var(--gap))`);
    this.classList.toggle("fits", this.rounds.scrollWidth <= this.rounds.clientWidth);
    this.#drawLines();
  }

  #drawLines() {
    const svg = this.querySelector("svg");
    const origin = svg.getBoundingClientRect();
    const tables = [...this.querySelectorAll(".bracket-table")];
    const bySpot = new Map(tables.map((table) => [table.dataset.spot, table]));
    const middle = (box) => Math.round(box.top + box.height / 2 - origin.top);
    const elbow = Number.parseFloat(getComputedStyle(this.rounds).columnGap) / 2;
    const paths = ["", ""];
    for (const table of tables) {
      const to = table.getBoundingClientRect();
      for (const spot of table.dataset.from.match(/\S+/g) ?? []) {
        const feeder = bySpot.get(spot);
        const isMine = table.matches(".mine") && Boolean(feeder.querySelector(".mine.goes-on"));
        // If several players advance from a table the lines would cross, so only the user's is
        // drawn.
        if (!(isMine || this.matches(".tree"))) continue;
        const from = feeder.getBoundingClientRect();
        const [start, end] = [from.right - origin.left, to.left - origin.left];
        paths[Number(isMine)] += `M${start} ${middle(from)}H${end - elbow}V${middle(to)}H${end}`;
      }
    }
    for (const [at, path] of paths.entries()) svg.children[at].setAttribute("d", path);
  }
}

customElements.define("gorb-bracket", GorbBracket);
