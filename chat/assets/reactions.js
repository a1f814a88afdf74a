// @ts-check
// Quick reactions at a table: the menu that sends one, and showing those that arrive. They are chat
// lines, so the server has already left out any that this viewer must not see.

import { buttonElement } from "../../core/assets/dom.js";
import { PHRASES, wordsOf } from "./phrases.js";

/** A screen reader is reading out the game, so it gets at most one reaction in this time. */
const QUIET_MS = 15_000;

/**
 * @typedef {import("../../build/openapi.js").components["schemas"]} Schemas
 * @typedef {object} Stage The table that reactions are shown at.
 * @property {(playerId: number, words: string) => void} show
 * @property {(text: string) => void} announce Tells a screen reader.
 * @property {(reason: string) => void} refused
 */

export class Reactions {
  #menu;
  #stage;
  #announcedAt = -Infinity;

  /**
   * @param {HTMLDetailsElement} menu
   * @param {(command: object) => Promise<string | null>} send
   * @param {Stage} stage
   */
  constructor(menu, send, stage) {
    this.#menu = menu;
    this.#stage = stage;
    const close = () => {
      menu.open = false;
      menu.querySelector("summary")?.focus();
    };
    for (const [reaction, words] of Object.entries(PHRASES)) {
      const button = buttonElement("", {}, words);
      button.onclick = async () => {
        close();
        const refusal = await send({ type: "say", reaction });
        if (refusal) stage.refused(refusal);
      };
      menu.lastElementChild?.append(button);
    }
    menu.addEventListener("keydown", (event) => event.key === "Escape" && close());
  }

  /** @param {boolean} isOffered */
  offer(isOffered) {
    this.#menu.hidden = !isOffered;
  }

  /**
   * @param {Schemas["ChatLine"]} line
   * @param {boolean} mayAnnounce
   */
  show(line, mayAnnounce) {
    this.#stage.show(line.player_id, wordsOf(line));
    if (!mayAnnounce || performance.now() - this.#announcedAt < QUIET_MS) return;
    this.#announcedAt = performance.now();
    this.#stage.announce(`${line.name}: ${wordsOf(line)}`);
  }
}
