import "./browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { briefHintFor, hintFor } from "../../games/assets/table/rule_hints.js";

const hand = { phase: "over", result: { winner: null, by: null } };

for (const hint of [hintFor, briefHintFor]) {
  test(`${hint.name} promises a larger bank only if there is a next hand`, () => {
    assert.match(hint({ hand, ante: 10, next: "hand" }), /carried over/);
    assert.doesNotMatch(hint({ hand, ante: 10, next: "close" }), /carried over/);
  });
}
