// Draws one chair at the table, with its player.

import {
  buttonElement,
  element,
  labelledImage,
  redraw,
  screenReaderText,
  setText,
} from "../../../core/assets/dom.js";
import { fill, gettext, pgettext } from "../../../core/assets/i18n.js";
import { botLabel, botStrength } from "../bots.js";
import { cardElement } from "../cards/card.js";
import { formatNumber, formatSigned } from "../text.js";
import { handInPlay, hasKept, netOf, playerAt, profileOf, seatAt, TRICKS_TO_WIN } from "../view.js";

const SPEECH_MS = 3500;

export class Seat {
  #chair;
  #name = element("a", "seat-name");
  #picture = Object.assign(element("img", ""), { alt: "" });
  #badge = element("span", "seat-bot");
  #plate;
  #stack = element("span", "chips");
  #tricks = element("span", "seat-tricks");
  #held = element("span", "seat-held");
  #marks = element("span", "seat-marks");
  #tag = element("span", "seat-tag");
  #offer = element("span", "seat-offer");
  /** An empty slot, in which `TurnClock` puts the clock. */
  clock = element("span", "seat-clock");

  constructor(chair) {
    this.#chair = chair;
    const stack = element("span", "", screenReaderText(gettext("Stack")), this.#stack);
    this.face = element("span", "seat-face", this.#picture, this.#badge, this.#marks);
    this.#plate = element(
      "div",
      "seat-plate",
      this.#name,
      this.face,
      stack,
      this.#tricks,
      this.#offer,
    );
    this.root = element("div", "seat", this.#held, this.#plate, this.#tag, this.clock);
    this.root.dataset.chair = chair;
    this.root.setAttribute("role", "group");
    this.#held.setAttribute("aria-hidden", "true");
    this.#tricks.setAttribute("role", "img");
  }

  /** `nameParts` is the player's name as `splitNames` gives it. */
  draw(table, nameParts, { offersChairs, offersBots, linksNames, offline = [] } = {}) {
    const chair = this.#chair;
    const [seat, player] = [seatAt(table, chair), playerAt(table, chair)];
    const name = seat?.name ?? gettext("Empty chair");
    const parts = (nameParts ?? [name]).filter(Boolean);
    redraw(this.#name, parts.join("\n"), () => parts.map((part) => element("span", "", part)));
    this.#drawFace(seat);
    this.#name.title = name;
    this.root.setAttribute("aria-label", name);
    setText(this.#stack, seat ? formatNumber(seat.stack) : "");
    const profile = linksNames && seat && profileOf(table, seat);
    if (profile) this.#name.href = profile;
    else this.#name.removeAttribute("href");
    const offer = !seat && ((offersChairs && sitButton) || (offersBots && botButton));
    redraw(this.#offer, offer || null, () => (offer ? [offer(chair, table)] : []));

    const { classList } = this.root;
    classList.toggle("vacant", !seat);
    classList.toggle("idle", Boolean(seat?.away || (!player && (table.hand || seat?.sitting_out))));
    classList.toggle("to-move", handInPlay(table)?.turn === chair);
    classList.toggle("winner", Boolean(player) && table.hand.result?.winner === chair);

    const held = handInPlay(table) && seat ? (player?.cards_held ?? 0) : 0;
    redraw(this.#held, held, () => Array.from({ length: held }, () => cardElement()));
    this.#drawTricks(player);
    this.#drawMarks(table.hand);
    const [tone, text] = seat ? tagFor(table, seat, offline.includes(seat.player_id)) : [];
    this.#tag.dataset.tone = tone ?? "";
    setText(this.#tag, text ?? "");
  }

  /** Shows a player's words for a moment. The caller tells screen readers, if it should. */
  say(words) {
    this.#plate.querySelector(".speech")?.remove();
    const speech = element("span", "speech", words);
    speech.setAttribute("aria-hidden", "true");
    this.#plate.append(speech);
    setTimeout(() => speech.remove(), SPEECH_MS);
  }

  #drawFace(seat) {
    if (seat?.avatar && this.#picture.getAttribute("src") !== seat.avatar) {
      this.#picture.src = seat.avatar;
    }
    const label = botLabel(seat);
    this.face.title = label;
    redraw(this.#badge, label, () => {
      if (!seat?.level) return label ? [label] : [];
      const pips = Array.from({ length: botStrength(seat) }, () => element("span", "pip"));
      return [screenReaderText(label), ...pips];
    });
  }

  #drawTricks(player) {
    const count = player?.tricks ?? 0;
    this.#tricks.hidden = !player;
    this.#tricks.setAttribute("aria-label", fill(gettext("Tricks: %(count)s of 3"), { count }));
    redraw(this.#tricks, count, () =>
      Array.from({ length: TRICKS_TO_WIN }, (_, at) => element("span", at < count ? "won" : "")),
    );
  }

  #drawMarks(hand) {
    const [deals, changed] = [hand?.dealer === this.#chair, hand?.changer === this.#chair];
    redraw(this.#marks, `${deals} ${changed}`, () => [
      deals ? mark("dealer", gettext("Dealer"), pgettext("the dealer's button", "D")) : "",
      changed ? mark("changer", gettext("Changed trump"), "") : "",
    ]);
  }
}

function sitButton(chair, { buy_in: buyIn, for_fun }) {
  const button = buttonElement("", { command: "sit", sitIn: chair }, gettext("Sit here"));
  if (for_fun) return button;
  const chips = element("span", "chips", formatNumber(buyIn));
  button.append(" ", element("span", "", screenReaderText(gettext("Buy-in")), chips));
  return button;
}

function botButton(chair) {
  const plus = element("span", "", `+ ${gettext("Bot")}`);
  return buttonElement("for-bot", { botFor: chair }, gettext("Empty chair"), " ", plus);
}

function mark(kind, label, letter) {
  return Object.assign(labelledImage(kind, label, letter), { title: label });
}

/** Returns the most important status of a seat, to show under it, as [tone, text]. */
function tagFor(table, seat, isOffline) {
  if (table.status === "closed") return [];
  const player = playerAt(table, seat.chair);
  if (player && table.hand.result) {
    const net = netOf(table, seat.chair);
    return [net < 0 ? "loss" : "gain", formatSigned(net)];
  }
  if (seat.leaving) return ["", gettext("leaving")];
  if (seat.replaced) return ["", gettext("being replaced")];
  if (table.awaited?.includes(seat.chair)) return ["", gettext("not here yet")];
  if (isOffline) return ["loss", gettext("offline")];
  if (player) {
    if (seat.away) return ["loss", gettext("away")];
    if (hasKept(table, seat)) return ["", gettext("keeps")];
    return seat.sitting_out ? ["", gettext("sits out next")] : [];
  }
  if (seat.stack < table.ante) return ["", gettext("out of chips")];
  if (seat.sitting_out) return ["", gettext("sitting out")];
  return table.hand ? ["", gettext("not dealt in")] : [];
}
