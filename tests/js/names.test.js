import assert from "node:assert/strict";
import { test } from "node:test";
import { splitNames } from "../../games/assets/board/names.js";

const tails = (...names) => splitNames(names).map(([, tail]) => tail);

test("a name that begins like no other is left whole", () => {
  assert.deepEqual(splitNames(["Anna Orlova", "Anna Kim"]), [
    ["Anna Orlova", ""],
    ["Anna Kim", ""],
  ]);
});

test("names that begin alike keep the word, or the letters, in which they differ", () => {
  assert.deepEqual(tails("Alexandra Orlova", "Alexandra Kim", "Boris"), ["Orlova", "Kim", ""]);
  assert.deepEqual(tails("Alexandra", "Alexandra Kim"), ["a", "Kim"]);
});

test("surnames that begin alike are shown without the first name", () => {
  assert.deepEqual(splitNames(["Alexander Petrovich", "Alexander Petrovsky"]), [
    ["Petrovich", ""],
    ["Petrovsky", ""],
  ]);
  assert.deepEqual(splitNames(["Alexandra Shcherbakova", "Alexandra Shcherbatova"]), [
    ["Shcherb", "akova"],
    ["Shcherb", "atova"],
  ]);
});

test("a name is not cut inside a character", () => {
  assert.deepEqual(tails("Alexandra🂡🂡", "Alexandra🂡🂢"), ["🂡🂡", "🂡🂢"]);
});

test("names that would still read alike are numbered", () => {
  assert.deepEqual(tails("Anna", "Anna", "Boris"), ["(1)", "(2)", ""]);
  const crossed = [
    "Alexandra Orlova 1",
    "Alexandra Orlova 2",
    "Alexandra Kim 1",
    "Alexandra Kim 2",
  ];
  assert.deepEqual(tails(...crossed), ["(1)", "(2)", "(3)", "(4)"]);
});
