// <gorb-miniature data-code="…"> is a small live view of a table. The template supplies its frame
// and the players' names.

import {
  element,
  labelledImage,
  redraw,
  screenReaderText,
  setText,
} from "../../core/assets/dom.js";
import { fill, gettext } from "../../core/assets/i18n.js";
import { labelledName, translateNames } from "../../games/assets/bots.js";
import { markOf } from "../../games/assets/cards/art.js";
import { cardName, indexOf, suitName, suitOf } from "../../games/assets/cards/deck.js";
import { applyDeckPreference } from "../../games/assets/preferences.js";
import { formatNumber, handTitle } from "../../games/assets/text.js";
import { handInPlay, isPaused, playerAt, TRICKS_TO_WIN } from "../../games/assets/view.js";
import { MiniatureFeed } from "./miniature_feed.js";

applyDeckPreference();

let feed = null;

class GorbMiniature extends HTMLElement {
  connectedCallback() {
    feed ??= new MiniatureFeed(this.closest("[data-miniatures]").dataset.miniatures);
    feed.add(this);
  }

  disconnectedCallback() {
    feed?.remove(this);
  }

  draw({ version, table }) {
    this.dataset.version = version;
    setText(
      this.querySelector(".mini-hand"),
      isPaused(table) ? gettext("Paused") : handTitle(table),
    );
    const chairs = this.querySelector(".mini-seats").children;
    translateNames(table.seats);
    for (const seat of table.seats) drawSeat(chairs[seat.chair], table, seat);
    redraw(
      this.querySelector(".mini-stakes"),
      `${table.status} ${table.hand?.trump} ${table.bank}`,
      () => stakes(table),
    );
  }
}

function drawSeat(root, table, seat) {
  const { chair, stack, away, substitute } = seat;
  if (substitute) setText(root.querySelector(".mini-name"), labelledName(seat));
  const { hand } = table;
  const player = playerAt(table, chair);
  const isToMove = handInPlay(table)?.turn === chair;
  root.classList.toggle("to-move", isToMove);
  root.classList.toggle("winner", hand?.result?.winner === chair);
  root.classList.toggle("idle", away || Boolean(hand && !player));
  redraw(root.querySelector(".mini-score"), `${stack} ${player?.tricks} ${isToMove}`, () => [
    element("span", "chips", screenReaderText(gettext("Stack")), formatNumber(stack)),
    player ? tricks(player.tricks) : "",
    isToMove ? screenReaderText(gettext("To play")) : "",
  ]);

  const slot = root.querySelector(".mini-play");
  // A finished trick stays in view until the next lead.
  const taken = hand?.trick.length ? null : hand?.last_trick;
  const card = (taken?.plays ?? hand?.trick)?.find((play) => play.chair === chair)?.card;
  slot.classList.toggle("takes", taken?.taker === chair);
  redraw(slot, card ?? "", () => (card ? [face(suitOf(card), cardName(card), indexOf(card))] : []));
}

function tricks(count) {
  const pips = Array.from({ length: TRICKS_TO_WIN }, (_, at) =>
    element("span", at < count ? "won" : ""),
  );
  return labelledImage("mini-tricks", fill(gettext("Tricks: %(count)s of 3"), { count }), ...pips);
}

/** Draws only a rank and a suit, because a whole card cannot be read at this size. */
function face(suit, label, index = "") {
  const made = labelledImage("mini-face", label, index);
  made.dataset.suit = suit;
  made.insertAdjacentHTML("beforeend", markOf(suit));
  return made;
}

function stakes({ hand, bank, status }) {
  if (status === "veiled") return [gettext("Cards are hidden")];
  if (!hand) return [];
  const sum = element("strong", "", gettext("Bank"), " ", formatNumber(bank));
  const trump = element("span", "", gettext("Trump"), face(hand.trump, suitName(hand.trump)));
  return [trump, sum];
}

customElements.define("gorb-miniature", GorbMiniature);
