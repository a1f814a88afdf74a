// @ts-check
// A practice table's "Fast game" checkbox. The server holds the setting, and keeps it for next time.

export class SpeedBox {
  #box;
  #unanswered = 0;

  /**
   * @param {HTMLInputElement} box
   * @param {import("./connection.js").TableConnection} connection
   */
  constructor(box, connection) {
    this.#box = box;
    box.addEventListener("change", async () => {
      this.#unanswered += 1;
      await connection.ask("set_speed", { speed: box.checked ? "fast" : "normal" });
      this.#unanswered -= 1;
    });
  }

  /** @param {import("../view.js").View} view */
  draw(view) {
    const { table, you } = view;
    const isOffered = Boolean(table.speed && you) && table.status !== "closed";
    this.#box.closest("label")?.toggleAttribute("hidden", !isOffered);
    if (!this.#unanswered) this.#box.checked = table.speed === "fast";
  }
}
