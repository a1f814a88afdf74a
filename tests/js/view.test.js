import "./browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { netOf, playerAt, requiredSuit } from "../../games/assets/view.js";

const heartsLed = { trick: [{ chair: 0, card: "10H" }], trump: "S" };

test("a player must follow suit, or else play a trump, or else may play any card", () => {
  assert.equal(requiredSuit(heartsLed, { chair: 1, cards: ["AS", "6H"] }), "H");
  assert.equal(requiredSuit(heartsLed, { chair: 1, cards: ["AS", "6D"] }), "S");
  assert.equal(requiredSuit(heartsLed, { chair: 1, cards: ["AC", "6D"] }), undefined);
});

test("no suit is required of the leader, or of a player who has played to the trick", () => {
  assert.equal(requiredSuit({ trick: [], trump: "S" }, { chair: 1, cards: ["AS"] }), undefined);
  assert.equal(requiredSuit(heartsLed, { chair: 0, cards: ["6H"] }), undefined);
});

test("a hand's net results count the ante, the payout and the penalty for changing trump", () => {
  const table = { ante: 10, hand: { changer: 1, result: { winner: 0, payout: 30, penalty: 15 } } };
  const nets = [0, 1, 2].map((chair) => netOf(table, chair));
  assert.deepEqual(nets, [20, -25, -10]);
});

test("a newcomer does not inherit the cards of the player who left their chair", () => {
  const hand = { players: [{ chair: 0, tricks: 2 }] };
  assert.equal(playerAt({ hand, seats: [{ chair: 0, dealt_in: true }] }, 0).tricks, 2);
  assert.equal(playerAt({ hand, seats: [{ chair: 0, dealt_in: false }] }, 0), undefined);
});
