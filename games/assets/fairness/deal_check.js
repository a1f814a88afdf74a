// Checks the deal on the replay page: first the proof itself, and then against what this device
// stored during the game.

import { element } from "../../../core/assets/dom.js";
import { allNotesNames, notesName, readNote } from "./deal_storage.js";
import { findFlaw } from "./proof.js";

const CARDS_EACH = 5;

const read = (id) => JSON.parse(document.getElementById(id).textContent);
const root = document.getElementById("fairness");
const { table, restored_at, number, deck, dealer, chairs, proof, senders, own } = read("dealt");
const [opening] = read("replay").steps;

/**
 * The commitments that this device saw before the hand, each with the `deal` that the proof must
 * have.
 */
const commitmentsIn = (notes) =>
  [
    { ...readNote(notes, number), deal: 1 },
    { ...readNote(notes, "round"), deal: number },
  ].filter(({ before }) => before <= number);

const notes = notesName(table, restored_at);
const { held, seen } = readNote(notes, number);
const commitments = commitmentsIn(notes);
/** A restore is always reported, or a server could swap a seed unnoticed by claiming one. */
const wasReplaced = allNotesNames(table).some(
  (each) => each !== notes && commitmentsIn(each).length,
);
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

/** Returns the `data-if` names of the headline and of the sentence under it. */
function verdict() {
  if (!proof)
    return commitments.length || wasReplaced ? ["failed", "withheld"] : ["unproved", "unproved"];
  const flaw = findFlaw(proof, deck);
  if (flaw) return ["failed", flaw];
  if (!isTheDeckOnShow()) return ["failed", "other_cards"];
  if (held && !isWhatWasHeld()) return ["failed", "not_as_held"];
  if (seen && !isWhatWasSeen()) return ["failed", "not_as_held"];
  if (
    commitments.some((each) => each.commitment !== proof.commitment || each.deal !== proof.deal)
  ) {
    return ["failed", "swapped"];
  }
  if (!commitments.length)
    return wasReplaced ? ["replaced", "restored"] : ["consistent", "no_memory"];
  if (!sent) return ["consistent", "seen"];
  if (proof.contributions.includes(sent)) return ["verified", "yours"];
  return accepted ? ["failed", "dropped"] : ["doubtful", "left_out"];
}

/** Lists the very values that were checked, so that no contribution can be left off the list. */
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
