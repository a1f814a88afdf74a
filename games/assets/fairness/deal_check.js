// The replay page's check of the deal: the proof's own sums, then what this device remembers.

import { element } from "../../../core/assets/dom.js";
import { allNotesNames, notesName, readNote } from "./deal_storage.js";
import { findFlaw } from "./proof.js";

const CARDS_EACH = 5;

const read = (id) => JSON.parse(document.getElementById(id).textContent);
const root = document.getElementById("fairness");
const { table, restored_at, number, deck, dealer, chairs, proof, senders, own } = read("dealt");
const [opening] = read("replay").steps;

/** Each hash that this device saw before the hand, and which of its deals this hand must be. */
const commitmentsIn = (notes) =>
  [
    { ...readNote(notes, number), deal: 1 },
    { ...readNote(notes, "round"), deal: number },
  ].filter(({ before }) => before <= number);

const notes = notesName(table, restored_at);
const { held, seen } = readNote(notes, number);
const commitments = commitmentsIn(notes);
/** It is always said, or a server could swap a seed unnoticed by claiming a restore. */
const wasReplaced = allNotesNames(table).some((each) => each !== notes && commitmentsIn(each).length);
const accepted = commitments.find((each) => each.accepted)?.accepted;
const sent = accepted ?? commitments.find((each) => each.sent)?.sent;

function cardsOf(seat) {
  const players = chairs.length;
  const first = (seat - dealer - 1 + players) % players;
  return deck.slice(0, CARDS_EACH * players).filter((_, at) => at % players === first);
}

const areAmong = (cards, dealt) => cards.every((card) => dealt.includes(card));

function isTheDeckOnShow() {
  const isTurned = opening.hand.turned[0] === deck[CARDS_EACH * chairs.length];
  return isTurned && opening.cards.every((cards, seat) => areAmong(cards, cardsOf(seat)));
}

function isWhatWasHeld() {
  const seat = chairs.indexOf(held.chair);
  return seat >= 0 && chairs[dealer] === held.dealer && areAmong(held.cards, cardsOf(seat));
}

function isWhatWasSeen() {
  const isFrom = ([card, chair]) => cardsOf(chairs.indexOf(chair)).includes(card);
  const isTurned = (card, at) => card === deck[CARDS_EACH * chairs.length + at];
  return Object.entries(seen.chairs).every(isFrom) && seen.turned.every(isTurned);
}

/** The headline's name, and that of the sentence under it. */
function verdict() {
  if (!proof)
    return commitments.length || wasReplaced ? ["failed", "withheld"] : ["unproved", "unproved"];
  const flaw = findFlaw(proof, deck);
  if (flaw) return ["failed", flaw];
  if (!isTheDeckOnShow()) return ["failed", "other_cards"];
  if (held && !isWhatWasHeld()) return ["failed", "not_as_held"];
  if (seen && !isWhatWasSeen()) return ["failed", "not_as_held"];
  if (commitments.some((each) => each.commitment !== proof.commitment || each.deal !== proof.deal)) {
    return ["failed", "swapped"];
  }
  if (!commitments.length) return wasReplaced ? ["replaced", "restored"] : ["consistent", "no_memory"];
  if (!sent) return ["consistent", "seen"];
  if (proof.contributions.includes(sent)) return ["verified", "yours"];
  return accepted ? ["failed", "dropped"] : ["doubtful", "left_out"];
}

/** From the values that were checked, so that none can be in the deck and off the list. */
function listValues() {
  for (const each of root.querySelectorAll("[data-value]")) {
    each.textContent = proof[each.dataset.value];
  }
  const lines = proof.contributions.map((value) => {
    const names = senders.filter((each) => each.randomness === value).map((each) => each.name);
    return element("li", "", element("b", "", names.join(", ") || "?"), element("code", "", value));
  });
  if (lines.length) root.querySelector(".senders").replaceChildren(...lines);
}

const [headline, reason] = verdict();
const said = [headline, reason, wasReplaced && "restored", own && own !== sent && "elsewhere"];
root.dataset.verdict = headline;
root.open = headline === "failed";
for (const each of root.querySelectorAll("[data-if]"))
  each.hidden = !said.includes(each.dataset.if);
if (proof && reason !== "invalid") listValues();
