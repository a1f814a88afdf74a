// The browser's check of a deal, against the test vector that the manual publishes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { findFlaw } from "../../games/assets/fairness/proof.js";

const page = readFileSync(new URL("../../docs/programs/fair-deals.md", import.meta.url), "utf8");
const { deck, proof } = JSON.parse(page.match(/```json\n(.*?)```/s)[1]);
const [first, ...others] = proof.contributions;

const flipLastBit = (hex) => (BigInt(`0x${hex}`) ^ 1n).toString(16).padStart(64, "0");

test("the manual's test vector has no flaw", () => {
  assert.equal(findFlaw(proof, deck), null);
});

test("the order of the contributions does not matter", () => {
  assert.equal(findFlaw({ ...proof, contributions: [...others, first] }, deck), null);
});

test("a deck with two cards swapped does not match", () => {
  assert.equal(findFlaw(proof, [...deck.slice(0, -2), deck.at(-1), deck.at(-2)]), "deck_mismatch");
});

const FORGERIES = [
  ["another seed", { server_seed: flipLastBit(proof.server_seed) }, "seed_mismatch"],
  ["another commitment", { commitment: flipLastBit(proof.commitment) }, "seed_mismatch"],
  ["another deal's number", { deal: proof.deal + 1 }, "seed_mismatch"],
  ["a changed contribution", { contributions: [flipLastBit(first), ...others] }, "deck_mismatch"],
  ["a missing contribution", { contributions: others }, "deck_mismatch"],
  ["a repeated contribution", { contributions: [first, first, ...others] }, "deck_mismatch"],
  ["a deal's number that would take long to check", { deal: 10 ** 9 }, "invalid"],
  ["an unknown scheme", { scheme: "gorb-fair/0" }, "invalid"],
  ["a seed that is not hex", { server_seed: "z".repeat(64) }, "invalid"],
  ["no list of contributions", { contributions: null }, "invalid"],
];

for (const [name, changes, flaw] of FORGERIES) {
  test(`a proof with ${name} fails as ${flaw}`, () => {
    assert.equal(findFlaw({ ...proof, ...changes }, deck), flaw);
  });
}
