import "./browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { Autoplay } from "../../games/assets/table/autoplay.js";

const ALL = { forced: true, alwaysKeep: true };
const LAST = { cards: ["6H"], legal: ["6H"] };
const FORCED = { cards: ["6H", "AS"], legal: ["6H"] };
const FREE = { cards: ["6H", "AS"], legal: ["6H", "AS"] };
const ASKED = { cards: ["6H", "AS"], legal: ["keep", "change"] };
const WAITING = { cards: ["6H"], legal: [] };

const viewOf = (you, seat = {}, table = {}) => ({
  version: 7,
  you: { chair: 0, ...you },
  table: { kind: "casual", seats: [{ chair: 0, timeouts: 0, ...seat }], ...table },
});

function played(settings, seat, table) {
  const autoplay = new Autoplay({}, settings);
  const turns = [LAST, FORCED, FREE, ASKED, WAITING];
  return turns.map((you) => autoplay.actionIn(viewOf(you, seat, table)) ?? "-").join(" ");
}

test("only the last card plays itself, until the player asks for more", () => {
  assert.equal(played({}), "6H - - - -");
  assert.equal(played({ forced: true }), "6H 6H - - -");
  assert.equal(played({ alwaysKeep: true }), "6H - - keep -");
});

test("nothing is played after a timeout, for a program, or while play is paused", () => {
  assert.equal(played(ALL, { timeouts: 1 }), "- - - - -");
  assert.equal(played(ALL, { bot: true }), "- - - - -");
  assert.equal(played(ALL, {}, { paused: true }), "- - - - -");
});

test("in a tournament, forced cards wait until somebody has touched the page", () => {
  const autoplay = new Autoplay({}, ALL);
  const view = viewOf(FORCED, {}, { kind: "match" });
  assert.equal(autoplay.actionIn(view), undefined);
  autoplay.noteTouch();
  assert.equal(autoplay.actionIn(view), "6H");
});

test("a view is answered once, quietly, and never over the player's own move", () => {
  const sent = [];
  const connection = { pending: "6H", move: (...move) => sent.push(move) };
  const autoplay = new Autoplay(connection, {});
  autoplay.play(viewOf(LAST));
  assert.deepEqual(sent, []);
  connection.pending = null;
  autoplay.play(viewOf(LAST));
  autoplay.play(viewOf(LAST));
  assert.deepEqual(sent, [["6H", { isQuiet: true }]]);
});
