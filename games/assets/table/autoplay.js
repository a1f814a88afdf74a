// @ts-check
// Makes the moves that need no thought: the last card and, if the player has asked for it, any
// forced card and keeping trump. The page sends them as ordinary moves. The server never does, so
// no deadline depends on the cards, and no program finds its move already made.

import { ownSeat } from "../view.js";

/**
 * @typedef {import("../view.js").View} View
 * @typedef {{forced?: boolean, alwaysKeep?: boolean}} Settings
 */

export class Autoplay {
  #connection;
  #settings;
  #answered = 0;
  #isTouched = false;

  /**
   * @param {Pick<import("./connection.js").TableConnection, "move" | "pending">} connection
   * @param {Settings} settings The device's preferences, which are kept current.
   */
  constructor(connection, settings) {
    this.#connection = connection;
    this.#settings = settings;
  }

  /** Records that somebody is at this page. */
  noteTouch() {
    this.#isTouched = true;
  }

  /**
   * The action that the page will make by itself in this view, if there is one.
   * @param {View} view
   */
  actionIn(view) {
    const { table, you } = view;
    const seat = ownSeat(view);
    if (!you || !seat || table.paused) return undefined;
    // A move shows that its player is present, so none is made for one who has let the clock run
    // out. A bot's moves are its program's, even while its owner has the page open.
    if (seat.timeouts || seat.bot) return undefined;
    if (you.legal.includes("keep")) return this.#settings.alwaysKeep ? "keep" : undefined;
    if (you.legal.length !== 1) return undefined;
    // A page goes to a tournament's table by itself, and a run of forced cards there must not save
    // a player who never came from being absent.
    const mayForce = this.#settings.forced && (this.#isTouched || table.kind !== "match");
    // Everybody can count cards, so playing the last one at once gives nothing away.
    return mayForce || you.cards.length === 1 ? you.legal[0] : undefined;
  }

  /**
   * Tries once for each view. A refusal is not shown, since another tab may have been quicker.
   * @param {View} view
   */
  play(view) {
    const action = this.actionIn(view);
    if (!action || this.#connection.pending || this.#answered === view.version) return;
    this.#answered = view.version;
    this.#connection.move(action, { isQuiet: true });
  }
}
