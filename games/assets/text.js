// Sentences and numbers that describe the game. `me` is the viewer's chair, if they have one.

import { fill, gettext, ngettext } from "../../core/assets/i18n.js";
import { cardName, suitName, suitOf } from "./cards/deck.js";
import { half, isEarlyGorb, isNewcomer, isShortOfPlayers, mostTricksWin, seatAt } from "./view.js";

export const formatNumber = (number) => number.toLocaleString(document.documentElement.lang);

export const formatSigned = (number) =>
  number < 0 ? `−${formatNumber(-number)}` : `${number ? "+" : ""}${formatNumber(number)}`;

function chips(count) {
  // Translators: always the object of "takes" or "pays".
  return fill(ngettext("%(count)s chip", "%(count)s chips", count), { count: formatNumber(count) });
}

/** The name of whoever plays, or played, the hand from a chair. */
export function nameAt(table, chair) {
  const seat = seatAt(table, chair);
  return seat && !isNewcomer(seat) ? seat.name : gettext("A former player");
}

/** Returns a function that picks a sentence about a chair: "you" for the viewer's, or a name. */
function sentenceAbout(table, me) {
  const isMine = (chair) => chair === me && !isNewcomer(seatAt(table, me));
  return (chair, toYou, ofOther, values = {}) =>
    fill(isMine(chair) ? toYou : ofOther, { name: nameAt(table, chair), ...values });
}

export function handTitle(table) {
  const { status, hand_number: number, hands_planned: total, extra_hands } = table;
  if (isShortOfPlayers(table)) return gettext("Waiting for players");
  if (status === "closed") return gettext("Game over");
  if (status === "waiting") return gettext("Before the deal");
  if (extra_hands) return fill(gettext("Extra hand %(number)s"), { number: extra_hands });
  if (total === null) return fill(gettext("Hand %(number)s"), { number });
  return fill(gettext("Hand %(number)s of %(total)s"), { number, total });
}

export const trumpIs = (hand) =>
  fill(gettext("Trump is %(suit)s."), { suit: suitName(hand.trump) });

/** Says what a change of trump would win or cost the viewer, now or on their turn. */
export function stakesOfChange({ hand: { stakes, turn }, rules }, me) {
  const sentence =
    turn === me
      ? gettext(
          "If you change: a win pays %(half)s, not %(whole)s, and not winning costs %(half)s.",
        )
      : gettext(
          "If you change on your turn: a win pays %(half)s, not %(whole)s, and not winning costs %(half)s.",
        );
  const ofGorb = rules.changer_gorb === "whole" ? ` ${gettext("A gorb pays %(whole)s.")}` : "";
  return fill(sentence + ofGorb, { half: formatNumber(half(stakes)), whole: formatNumber(stakes) });
}

// These are whole sentences, because other languages decline the suit's name.
const MUST_TRUMP = {
  S: gettext("You have no spades, so you must play a trump."),
  H: gettext("You have no hearts, so you must play a trump."),
  D: gettext("You have no diamonds, so you must play a trump."),
  C: gettext("You have no clubs, so you must play a trump."),
};

export function obligationText(hand, suit) {
  const led = suitOf(hand.trick[0].card);
  return suit === led
    ? fill(gettext("You must follow suit: %(suit)s."), { suit: suitName(suit) })
    : MUST_TRUMP[led];
}

export function whoseTurn(table) {
  const { phase, turn } = table.hand;
  const text =
    phase === "trump" ? gettext("%(name)s decides on trump") : gettext("%(name)s to play");
  return fill(text, { name: nameAt(table, turn) });
}

export function trickTaken(table, me) {
  return sentenceAbout(table, me)(
    table.hand.last_trick.taker,
    gettext("You take the trick."),
    gettext("%(name)s takes the trick."),
  );
}

export function resultHeadline(table, me) {
  const { winner, by } = table.hand.result;
  const tell = sentenceAbout(table, me);
  if (winner === null) {
    return mostTricksWin(table)
      ? gettext("A tie for the most tricks.")
      : gettext("Nobody takes three tricks.");
  }
  if (by === "most_tricks") {
    return tell(
      winner,
      gettext("You win with the most tricks!"),
      gettext("%(name)s wins with the most tricks."),
    );
  }
  if (isEarlyGorb(table)) {
    return tell(winner, gettext("You are dealt a gorb!"), gettext("%(name)s is dealt a gorb!"));
  }
  return by === "gorb"
    ? tell(winner, gettext("You show a gorb!"), gettext("%(name)s shows a gorb!"))
    : tell(winner, gettext("You take three tricks!"), gettext("%(name)s takes three tricks."));
}

export function resultSums(table, me) {
  const { changer, result, stakes } = table.hand;
  const tell = sentenceAbout(table, me);
  const sums = [];
  if (result.winner !== null) {
    const won = { chips: chips(result.payout) };
    const [toYou, ofOther] =
      result.payout < stakes
        ? [
            gettext("You changed trump, so you take half of the bank: %(chips)s."),
            gettext("%(name)s changed trump, so takes half of the bank: %(chips)s."),
          ]
        : [
            gettext("You take the whole bank: %(chips)s."),
            gettext("%(name)s takes the whole bank: %(chips)s."),
          ];
    sums.push(tell(result.winner, toYou, ofOther, won));
  }
  if (result.penalty) {
    sums.push(
      tell(
        changer,
        gettext("You pay %(chips)s for changing trump."),
        gettext("%(name)s pays %(chips)s for changing trump."),
        { chips: chips(result.penalty) },
      ),
    );
  }
  if (result.carried && !table.resets_stacks) {
    const count = result.carried;
    const stays = ngettext(
      "%(count)s chip stays in the bank.",
      "%(count)s chips stay in the bank.",
      count,
    );
    sums.push(fill(stays, { count: formatNumber(count) }));
  }
  return sums;
}

/** Describes one event from `eventsBetween` for a screen reader. Some events have no text. */
export function narrate(event, { table, you }) {
  const { chair, card } = event;
  const tell = sentenceAbout(table, you?.chair);
  switch (event.type) {
    case "deal": {
      const cards = you?.cards.map(cardName).join(", ");
      const held = cards ? fill(gettext("Your cards: %(cards)s."), { cards }) : "";
      return `${handTitle(table)}. ${trumpIs(table.hand)} ${held}`;
    }
    case "keep":
      return tell(chair, gettext("You keep trump."), gettext("%(name)s keeps trump."));
    case "change": {
      const who = tell(chair, gettext("You change trump."), gettext("%(name)s changes trump."));
      return `${who} ${trumpIs(table.hand)}`;
    }
    case "play":
      return `${nameAt(table, chair)}: ${cardName(card)}.`;
    case "trick":
      return trickTaken(table, you?.chair);
    case "result":
      return [resultHeadline(table, you?.chair), ...resultSums(table, you?.chair)].join(" ");
    case "close":
      return handTitle(table);
    default:
      return "";
  }
}
