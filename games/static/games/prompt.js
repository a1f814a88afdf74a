// The words above the player's cards: what is wanted of them, or what they are waiting for.

import { tickCountdowns } from "../site/countdown.js";
import { fill, gettext } from "../site/i18n.js";
import { cardName } from "./deck.js";
import { element, redraw, setText } from "./dom.js";
import { isCall, playerAt, seatAt, suitOwed, whatIsNext } from "./view.js";
import * as words from "./words.js";

export class Prompt {
  #headline;
  #details;
  #next;

  constructor(root) {
    this.#headline = root.querySelector(".headline");
    this.#details = root.querySelector(".details");
    this.#next = root.querySelector(".next");
  }

  draw(view, choices, showsTaken) {
    const [headline, ...details] = promptFor(view, choices, showsTaken);
    setText(this.#headline, headline);
    redraw(this.#details, details.join(), () => details.map((line) => element("p", "", line)));
    redraw(this.#next, view, () => countdownFor(view.table));
    tickCountdowns();
  }
}

/** A headline, then any details. */
export function promptFor({ table, you }, choices, showsTaken) {
  const { hand } = table;
  if (table.status === "closed") return [""];
  if (!hand) return [gettext("The cards are about to be dealt."), ...onlooking(table, you)];
  if (hand.result) {
    return [words.resultHeadline(table, you?.chair), ...words.resultSums(table, you?.chair)];
  }
  const isAsked = hand.to_ask.includes(you?.chair);
  if (you && seatAt(table, you.chair).away) return [gettext("The clock is playing for you.")];

  const choice = choiceMade(choices);
  if (you?.legal.length) {
    if (isAsked) return [gettext("Keep this trump?"), choice || words.stakesOfChange(hand)];
    const headline = hand.trick.length ? gettext("Your turn") : gettext("Your lead");
    return [headline, choice || advice(table, you, showsTaken)];
  }

  const name = words.nameAt(table, hand.turn);
  const waiting =
    hand.phase === "trump" ? gettext("%(name)s decides on trump") : gettext("%(name)s to play");
  const headline =
    showsTaken && !hand.trick.length
      ? words.trickTaken(table, you?.chair)
      : fill(waiting, { name });
  if (choice) return [headline, choice];
  return isAsked ? [headline, words.stakesOfChange(hand)] : [headline, ...onlooking(table, you)];
}

function advice(table, you, showsTaken) {
  const { hand } = table;
  const owed = suitOwed(hand, you);
  if (owed) return words.duty(hand, owed);
  return showsTaken && !hand.trick.length
    ? words.trickTaken(table, you.chair)
    : gettext("Any card will do.");
}

function choiceMade(choices) {
  const { raised, planned } = choices;
  if (raised === "change") return gettext("Tap again to change trump.");
  if (raised && choices.isLegal(raised)) return gettext("Tap again to play it.");
  if (raised) return gettext("Tap again to play it when your turn comes.");
  if (!planned) return "";
  if (isCall(planned)) return gettext("You will keep trump when your turn comes.");
  return fill(gettext("Chosen for your turn: %(card)s."), { card: cardName(planned) });
}

/** Why somebody has no cards. */
function onlooking(table, you) {
  if (!you) return [gettext("You are watching.")];
  if (!table.hand || playerAt(table, you.chair)) return [];
  return seatAt(table, you.chair).stack < table.ante
    ? [gettext("Your stack is below the ante, so you are not dealt in.")]
    : [gettext("You are not in this hand.")];
}

function countdownFor(table) {
  if (table.next_in_ms === null) return [];
  const countdown = element("span", "countdown");
  countdown.dataset.ms = table.next_in_ms;
  const labels = {
    hand: table.hand ? gettext("Next hand in") : gettext("First hand in"),
    extra: gettext("Extra hand in"),
    close: gettext("Results in"),
  };
  return [labels[whatIsNext(table)], " ", countdown];
}
