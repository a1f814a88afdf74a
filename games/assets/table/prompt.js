// The prompt above the player's cards: what they must do, or what they are waiting for.

import { countdownElement, tickCountdowns } from "../../../core/assets/countdown.js";
import { element, redraw, setText } from "../../../core/assets/dom.js";
import { fill, gettext } from "../../../core/assets/i18n.js";
import { cardName } from "../cards/deck.js";
import * as words from "../text.js";
import { hasFreeChair, isCall, isShortOfPlayers, playerAt, requiredSuit, seatAt } from "../view.js";
import { reasonNotReady } from "./seat_status.js";

export class Prompt {
  #headline;
  #details;
  #next;
  #replay;
  #review;
  /** The line to emphasize, because the player has just tried something that it forbids. */
  stressed = "";

  constructor(root) {
    this.#headline = root.querySelector(".headline");
    this.#details = root.querySelector(".details");
    this.#next = root.querySelector(".next");
    this.#replay = root.querySelector(".replay-link");
    this.#review = root.querySelector(".review-link");
  }

  draw(view, choices, showsTaken) {
    const [headline, ...details] = promptFor(view, choices, showsTaken);
    setText(this.#headline, headline);
    redraw(this.#details, [details, this.stressed].join(), () =>
      details.map((line) => element("p", line === this.stressed ? "stressed" : "", line)),
    );
    redraw(this.#next, view, () => countdownFor(view));
    tickCountdowns();
    this.#linkReplay(view.table);
    this.#linkReview(view);
  }

  #linkReview({ table, you }) {
    const isShown = !this.#replay.hidden && (table.shown_up_to ?? Infinity) >= table.hand_number;
    this.#review.hidden = !(isShown && you && playerAt(table, you.chair));
    this.#review.href = `${this.#replay.href}#review`;
  }

  #linkReplay({ hand, hand_number, shown_up_to, status }) {
    const number = Math.min(hand_number, shown_up_to ?? hand_number);
    this.#replay.hidden = !number || !(hand?.result || status === "veiled");
    this.#replay.href = `${location.pathname}hands/${number}/`;
    const earlier = fill(gettext("Replay hand %(number)s"), { number });
    setText(this.#replay, number === hand_number ? gettext("Replay this hand") : earlier);
  }
}

/** Returns the prompt's lines: a headline, and then any details. */
export function promptFor({ table, you }, choices, showsTaken) {
  const { hand } = table;
  if (table.status === "closed") return [""];
  if (table.paused) {
    return [gettext("The organizer has paused play."), gettext("Nobody loses any time.")];
  }
  if (choices.isSlow) return [gettext("Sending your move…")];
  if (table.deserted_for_ms !== null) {
    return [gettext("The clocks have stopped."), gettext("Every player has lost the connection.")];
  }
  if (isShortOfPlayers(table)) return shortOfPlayers(table, you);
  if (table.status === "veiled") {
    return [
      gettext("Every table is playing this deal."),
      gettext("Its cards stay hidden until all have finished it."),
    ];
  }
  if (you && seatAt(table, you.chair).replaced) {
    return [gettext("The organizer has given your chair to a substitute.")];
  }
  if (table.called_off) {
    return [
      gettext("This hand is called off, and its antes are returned."),
      gettext("The club was restored from a backup."),
    ];
  }
  if (!hand) return [beforeTheDeal(table), ...whyNoCards(table, you)];
  if (hand.result) {
    return [words.resultHeadline(table, you?.chair), ...words.resultSums(table, you?.chair)];
  }
  const isAsked = hand.to_ask.includes(you?.chair);
  if (playerAt(table, you?.chair) && seatAt(table, you.chair).away) {
    return [gettext("The clock is playing for you.")];
  }

  const choice = choiceMade(choices);
  const stakes = words.stakesOfChange(table, you?.chair);
  if (you?.legal.length) {
    if (isAsked) return [choice || gettext("Keep this trump?"), stakes];
    const headline = hand.trick.length ? gettext("Your turn") : gettext("Your lead");
    return [headline, choice || advice(table, you, showsTaken)];
  }

  const headline =
    showsTaken && !hand.trick.length ? words.trickTaken(table, you?.chair) : words.whoseTurn(table);
  if (choice) return [headline, choice];
  return isAsked ? [headline, stakes] : [headline, ...whyNoCards(table, you)];
}

function beforeTheDeal(table) {
  if (table.waits_for_tables) {
    return gettext("Play starts when every table is full, within two minutes.");
  }
  if (!table.awaited.length) return gettext("The cards are about to be dealt.");
  return fill(gettext("Still to arrive: %(names)s."), { names: namesAt(table, table.awaited) });
}

const namesAt = (table, chairs) => chairs.map((chair) => seatAt(table, chair).name).join(", ");

function advice(table, you, showsTaken) {
  const { hand } = table;
  const owed = requiredSuit(hand, you);
  if (owed) return words.obligationText(hand, owed);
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

function shortOfPlayers(table, you) {
  const headline = gettext("A hand needs two players.");
  const reason = reasonNotReady({ table, you });
  if (reason) return [reason];
  if (!hasFreeChair(table)) return [headline, gettext("Waiting for somebody to come back in.")];
  if (you) return [headline];
  if (table.for_fun) return [headline, gettext("It is just for fun: no club chips.")];
  const terms = gettext(
    "The ante is %(ante)s. You bring %(buyIn)s from your wallet, and take your stack back when you leave.",
  );
  const sums = { ante: words.formatNumber(table.ante), buyIn: words.formatNumber(table.buy_in) };
  return [headline, fill(terms, sums)];
}

/** Says why the viewer has no cards. */
function whyNoCards(table, you) {
  if (!you) return [gettext("You are watching.")];
  // At a casual table, `seat_status.js` explains it in more detail.
  if (!table.hand || table.kind === "casual" || playerAt(table, you.chair)) return [];
  return seatAt(table, you.chair).stack < table.ante
    ? [gettext("Your stack is below the ante, so you are not dealt in.")]
    : [gettext("You are not in this hand.")];
}

function countdownFor({ table, you }) {
  if (table.waits_for_tables) return [gettext("Waiting for the other tables…")];
  const ms = table.deserted_for_ms ?? table.next_in_ms;
  if (ms === null) return [];
  if (table.next === "wait") return [gettext("Waiting for one more player.")];
  if (you && table.not_ready?.length && !table.not_ready.includes(you.chair)) {
    const names = namesAt(table, table.not_ready);
    return [fill(gettext("Waiting for %(names)s"), { names }), " · ", countdownElement(ms)];
  }
  const first = table.awaited.length
    ? gettext("Play starts without them in")
    : gettext("First hand in");
  const labels = {
    hand: table.hand_number ? gettext("Next hand in") : first,
    extra: gettext("Extra hand in"),
    close: gettext("Results in"),
  };
  return [labels[table.next] ?? gettext("Play goes on without them in"), " ", countdownElement(ms)];
}
