// The state of the viewer's seat at a casual table: what to tell them, and which buttons to offer.

import { fill, gettext } from "../../../core/assets/i18n.js";
import { formatNumber } from "../text.js";
import { handInPlay, hasFreeChair, isInPlay, isShortOfPlayers, ownSeat } from "../view.js";

const NOTHING = { note: "", offers: [] };

/**
 * Returns the note and the names of the buttons for the dock, which has no room for them while the
 * player holds cards. `wallet` and `total` come from `OwnChips`.
 */
export function seatStatus(view, { hasLeft, wallet, total } = {}) {
  const { table, you } = view;
  if (table.kind !== "casual" || table.status === "closed" || isInPlay(view)) return NOTHING;
  const seat = ownSeat(view);
  if (!seat) return spectator(table, hasLeft, total);
  if (seat.leaving) return { note: pendingRequest(view), offers: ["stay"] };

  // "Leave" is not offered just after a hand, when a late tap meant for a card could hit it.
  const wayOut = table.hand && seat.dealt_in ? [] : ["leave"];
  if (seat.stack < table.ante && !you.tops_up) {
    const note = gettext("Your stack is below the ante.");
    return { note, offers: [...topUp(view, wallet), ...wayOut] };
  }
  if (seat.sitting_out) {
    const note = seat.away
      ? gettext("You missed your turns, so you are sitting out.")
      : gettext("You are sitting out.");
    return { note, offers: ["deal_in", ...wayOut] };
  }
  if (isShortOfPlayers(table)) return { note: "", offers: ["leave"] };
  const awaitsDeal = table.hand && !seat.dealt_in && table.next !== "close";
  return awaitsDeal ? newcomer(view, seat) : NOTHING;
}

/** At a table that is short of players, says why the viewer cannot be dealt in. Otherwise "". */
export const reasonNotReady = (view) =>
  view.you && isShortOfPlayers(view.table) ? seatStatus(view).note : "";

/** Picks the top-up button whose label says what a top-up would do. */
function topUp(view, wallet) {
  const lacking = view.table.buy_in - ownSeat(view).stack;
  if (lacking <= 0 || view.you.tops_up) return [];
  if (wallet === undefined) return ["top_up"];
  if (wallet === 0) return ["no_top_up"];
  return [wallet < lacking ? "top_up_partly" : "top_up_fully"];
}

function spectator(table, hasLeft, total) {
  const left = table.for_fun
    ? gettext("You have left the table.")
    : gettext("You have left the table. Your stack is back in your wallet.");
  return {
    note: hasLeft ? `${left} ${total}` : "",
    offers: hasFreeChair(table) ? [table.for_fun ? "sit_for_fun" : "sit"] : [],
  };
}

function newcomer({ table, you }, seat) {
  const say = (text, ...offers) => ({
    note: fill(text, { share: formatNumber(table.share) }),
    offers,
  });
  if (!table.share) return say(gettext("You are in the next hand."));
  if (seat.stack < table.share + table.ante) {
    return say(gettext("You will be dealt in once the bank is won."));
  }
  if (you.pays_in) {
    return handInPlay(table)
      ? say(gettext("You are in the next hand, and pay %(share)s if the bank is carried."))
      : say(gettext("You are in the next hand, and pay %(share)s."));
  }
  return handInPlay(table)
    ? say(
        gettext("If this bank is carried, you can wait until it is won, or pay one share."),
        "pay_in",
      )
    : say(gettext("You can wait until the carried bank is won, or pay one share."), "pay_in");
}

/** Names the player's request that is waiting for the hand to end, or returns "". */
export function pendingRequest(view) {
  const seat = ownSeat(view);
  if (!seat || view.table.status === "closed") return "";
  if (seat.leaving) return gettext("Leaving after this hand");
  if (seat.sitting_out && isInPlay(view)) return gettext("Sitting out after this hand");
  return view.you.tops_up ? gettext("Topping up after this hand") : "";
}

/** Returns the names of the buttons in a seated player's seat menu. */
export function seatOffers(view, wallet) {
  const { table } = view;
  const seat = ownSeat(view);
  if (!seat || table.kind !== "casual" || table.status === "closed") return [];
  if (seat.leaving) return ["stay"];
  return [
    ...topUp(view, wallet),
    seat.sitting_out ? "deal_in" : "sit_out",
    isInPlay(view) ? "leave_later" : "leave",
  ];
}
