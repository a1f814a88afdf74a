import "./browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { eventsBetween } from "../../games/assets/events.js";

const LEAD = { chair: 1, card: "10H" };
const REPLY = { chair: 0, card: "AH" };

/** A table of two in the middle of a hand. `tricks` is how many chair 0 has taken. */
function table({ number = 1, tricks = 0, ...changes } = {}) {
  const hand = {
    phase: "tricks",
    turn: 1,
    to_ask: [],
    changer: null,
    players: [
      { chair: 0, tricks },
      { chair: 1, tricks: 0 },
    ],
    trick: [],
    last_trick: null,
    result: null,
  };
  return { status: "playing", hand_number: number, hand: { ...hand, ...changes } };
}

const asking = (...chairs) => table({ phase: "trump", turn: chairs[0], to_ask: chairs });

test("a view that arrives twice has no events the second time", () => {
  assert.deepEqual(eventsBetween(table({ trick: [LEAD] }), table({ trick: [LEAD] })), []);
});

test("the antes are paid once the last player has kept trump", () => {
  assert.deepEqual(eventsBetween(asking(1, 0), asking(0)), [{ type: "keep", chair: 1 }]);
  assert.deepEqual(eventsBetween(asking(0), table()), [
    { type: "keep", chair: 0 },
    { type: "antes" },
  ]);
});

test("a change of trump is not also reported as keeping it", () => {
  assert.deepEqual(eventsBetween(asking(1, 0), table({ changer: 1 })), [
    { type: "change", chair: 1 },
    { type: "antes" },
  ]);
});

test("moves whose views were missed are reported in the order of play", () => {
  const nextLead = { chair: 0, card: "6C" };
  const last_trick = { plays: [LEAD, REPLY], taker: 0 };
  const later = table({ tricks: 1, last_trick, trick: [nextLead] });
  assert.deepEqual(eventsBetween(table({ trick: [LEAD] }), later), [
    { type: "play", ...REPLY },
    { type: "trick", chair: 0 },
    { type: "play", ...nextLead },
  ]);
});

test("a card of the previous hand does not hide the same card in a new one", () => {
  const events = eventsBetween(table({ trick: [LEAD] }), table({ number: 2, trick: [LEAD] }));
  assert.deepEqual(events, [{ type: "deal" }, { type: "antes" }, { type: "play", ...LEAD }]);
});

test("a result and a close are each reported once", () => {
  const over = table({ phase: "over", result: { winner: 0, by: "gorb" } });
  const closed = { ...over, status: "closed" };
  assert.deepEqual(eventsBetween(table(), over), [{ type: "result", winner: 0, by: "gorb" }]);
  assert.deepEqual(eventsBetween(over, over), []);
  assert.deepEqual(eventsBetween(over, closed), [{ type: "close" }]);
  assert.deepEqual(eventsBetween(closed, closed), []);
});
