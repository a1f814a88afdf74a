// The first game. The server plays the set hands by the real rules, and this shows its scenes.

import { byId, setText } from "../../core/assets/dom.js";
import { pageSignal } from "../../core/assets/navigation.js";
import { animate, animateDeal, animateTrickTaken } from "../../games/assets/board/animations.js";
import { Board } from "../../games/assets/board/board.js";
import { Commentary } from "../../games/assets/board/commentary.js";
import { eventsBetween } from "../../games/assets/events.js";
import { applyDeckPreference } from "../../games/assets/preferences.js";
import { tableAt } from "../../games/assets/replay/steps.js";
import { Choices } from "../../games/assets/table/choices.js";
import { Controls } from "../../games/assets/table/controls.js";
import { OwnHand } from "../../games/assets/table/own_hand.js";
import * as words from "../../games/assets/text.js";

const MOVE_MS = 650;
const TRICK_MS = 1300;

const root = byId("lesson");
const board = new Board(byId("board"));
const ownHand = new OwnHand(byId("hand"), byId("calls"));
const commentary = new Commentary(null, byId("commentary"));
/** This stands in for a table's connection. */
const line = { pending: null, move: (action) => load(lesson.number, [...moves, action]) };
const choices = new Choices(line, say);

let lesson = JSON.parse(byId("first-scenes").textContent);
/** The learner's moves in this hand. They are all that the server needs to know. */
let moves = [];
let view = null;
let scene = null;
let isLoading = false;

const controls = new Controls(
  byId("dock"),
  {
    choose(action, byFinger) {
      if (!scene.you.legal.length) return say(scene.tip?.button ? root.dataset.readFirst : "");
      choices.touch(action, byFinger);
      if (choices.raised) say(root.dataset.tapAgain);
      draw();
    },
    cancel() {
      choices.clear();
      say("");
      draw();
    },
  },
  pageSignal(),
);

/** Adds a line under the tip, or removes it. */
function say(text) {
  setText(byId("aside"), text);
  commentary.announce(text);
}

/** If the server cannot be reached, nothing changes, so the same tap tries again. */
async function load(number, made) {
  if (isLoading) return;
  isLoading = true;
  line.pending = made.at(-1);
  const next = await fetch(`${root.dataset.address}${number}/?moves=${made.join("+")}`)
    .then((response) => response.json())
    .catch(() => null);
  isLoading = false;
  line.pending = null;
  if (!next?.steps) {
    say(root.dataset.trouble);
    return draw();
  }
  [lesson, moves] = [next, made];
  if (!made.length) view = null;
  showNext();
}

function goOn() {
  if (lesson.steps.length) showNext();
  else load(lesson.number + 1, []);
}

function showNext() {
  const [before, held] = [view, ownHand.boxes()];
  if (before && scene.shows_taken) animateTrickTaken(board, scene.hand.last_trick.taker);
  scene = lesson.steps.shift();
  const table = { ...tableAt(lesson, scene), hands_planned: byId("progress").children.length };
  view = { table, you: scene.you };
  const events = before ? eventsBetween(before.table, table) : [{ type: "deal" }];
  choices.clear();
  choices.see(view);
  say("");
  draw();
  animate(board, table, events, held);
  if (!before) {
    animateDeal(byId("hand").querySelectorAll("gorb-card"), board.seats[table.hand.dealer].root);
  }

  for (const event of events) commentary.announce(words.narrate(event, view));
  if (scene.tip) commentary.announce([scene.tip.title, scene.tip.text].filter(Boolean).join(": "));
  else if (lesson.steps.length) setTimeout(showNext, scene.shows_taken ? TRICK_MS : MOVE_MS);
}

/** Returns a title and a text. Where the server has nothing to teach, they are the table's own. */
function caption() {
  const [{ table, you }, { tip, hand, shows_taken }] = [view, scene];
  const taken = shows_taken && words.trickTaken(table, you.chair);
  if (tip) return [tip.title || taken, tip.text];
  if (!hand.result) return [taken || words.whoseTurn(table), ""];
  return [words.resultHeadline(table, you.chair), words.resultSums(table, you.chair).join(" ")];
}

function draw() {
  const { table, you } = view;
  const isOver = lesson.is_last && Boolean(table.hand.result);
  board.draw(table, { near: you.chair, showTaken: scene.shows_taken });
  const [title, text] = caption();
  setText(byId("tip-title"), title);
  setText(byId("tip-text"), text);
  setText(byId("hand-title"), words.handTitle(table));
  [...byId("progress").children].forEach((step, at) => {
    step.classList.toggle("done", at < lesson.number);
  });
  controls.preserveFocus(() => {
    ownHand.draw(view, choices);
    setText(byId("go-on"), scene.tip?.button ?? "");
    byId("go-on").hidden = !scene.tip?.button;
    byId("ending").hidden = !isOver;
  });
  // The one thing to press takes the focus, so that Enter or a screen reader's tap goes on.
  const next = isOver ? byId("ending").querySelector(".primary") : byId("go-on");
  if (!next.hidden) next.focus({ preventScroll: true, focusVisible: false });
  root.toggleAttribute("data-my-turn", Boolean(you.legal.length));
  root.dataset.phase = table.hand.phase;
}

byId("go-on").addEventListener("click", goOn);
byId("again").addEventListener("click", () => load(lesson.number, []));
applyDeckPreference();
showNext();
