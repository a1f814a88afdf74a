import "./browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { resultHeadline, resultSums, stakesOfChange } from "../../games/assets/text.js";

const DEFAULTS = { no_winner: "carry", changer_gorb: "half", early_gorb: false };
const MOST_TRICKS = { no_winner: "most_tricks" };

const table = (rules, hand) => ({
  rules: { ...DEFAULTS, ...rules },
  seats: [{ chair: 0, name: "Anna" }],
  hand: { stakes: 40, changer: null, trump: "S", ...hand },
});
const ended = (rules, result, changer = null) =>
  table(rules, { changer, result: { winner: 0, payout: 40, ...result } });

test("the headline says how a hand was won under its table's rules", () => {
  assert.match(
    resultHeadline(ended(MOST_TRICKS, { by: "most_tricks" })),
    /Anna wins with the most/,
  );
  assert.match(resultHeadline(ended(MOST_TRICKS, { winner: null })), /A tie/);
  assert.match(resultHeadline(ended({}, { winner: null })), /Nobody takes three/);
  assert.match(resultHeadline(ended({ early_gorb: true }, { by: "gorb" })), /is dealt a gorb/);
  assert.match(resultHeadline(ended({ early_gorb: true }, { by: "gorb" }, 0)), /shows a gorb/);
});

test("a changer is said to take half only if they do", () => {
  assert.match(resultSums(ended({}, { by: "gorb", payout: 20 }, 0))[0], /half of the bank: 20/);
  const whole = ended({ changer_gorb: "whole" }, { by: "gorb" }, 0);
  assert.match(resultSums(whole)[0], /the whole bank: 40/);
});

test("the price of changing trump names a gorb that pays in full", () => {
  assert.doesNotMatch(stakesOfChange(table({}, { turn: 0 }), 0), /gorb/);
  assert.match(stakesOfChange(table({ changer_gorb: "whole" }, { turn: 0 }), 0), /gorb pays 40/);
});
