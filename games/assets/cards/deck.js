// Parses cards as the server writes them ("10H"), and names them in the user's language.

import { fill, gettext, pgettext } from "../../../core/assets/i18n.js";

export const suitOf = (card) => card.slice(-1);
export const rankOf = (card) => card.slice(0, -1);
export const isCard = (text) => /^([6-9JQKA]|10)[SHDC]$/.test(text);

const INDEXES = {
  J: pgettext("card index", "J"),
  Q: pgettext("card index", "Q"),
  K: pgettext("card index", "K"),
  A: pgettext("card index", "A"),
};

const RANKS = {
  6: pgettext("rank", "six"),
  7: pgettext("rank", "seven"),
  8: pgettext("rank", "eight"),
  9: pgettext("rank", "nine"),
  10: pgettext("rank", "ten"),
  J: pgettext("rank", "jack"),
  Q: pgettext("rank", "queen"),
  K: pgettext("rank", "king"),
  A: pgettext("rank", "ace"),
};

const SUITS = {
  S: pgettext("suit", "spades"),
  H: pgettext("suit", "hearts"),
  D: pgettext("suit", "diamonds"),
  C: pgettext("suit", "clubs"),
};

const OF_SUITS = {
  S: gettext("%(rank)s of spades"),
  H: gettext("%(rank)s of hearts"),
  D: gettext("%(rank)s of diamonds"),
  C: gettext("%(rank)s of clubs"),
};

/** The rank as it is printed in the card's corner. */
export const indexOf = (card) => INDEXES[rankOf(card)] ?? rankOf(card);
export const suitName = (suit) => SUITS[suit];
export const cardName = (card) => fill(OF_SUITS[suitOf(card)], { rank: RANKS[rankOf(card)] });
