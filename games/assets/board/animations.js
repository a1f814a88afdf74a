// Animations of cards and chips. They run on top of a board that is already up to date.

import { element } from "../../../core/assets/dom.js";

const FLIGHT = { duration: 260, easing: "cubic-bezier(.2, .7, .3, 1)", fill: "backwards" };
const CHIP_FLIGHT_MS = 550;
const MAX_WON_CHIPS = 14;
const SPARKS_MS = 1100;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

// A hidden tab would queue its animations, and play them all when it was shown again.
const skipsAnimation = () => reducedMotion.matches || document.hidden;
const boxOf = (target) => target.getBoundingClientRect();

function offset(from, to) {
  const x = to.x + to.width / 2 - from.x - from.width / 2;
  const y = to.y + to.height / 2 - from.y - from.height / 2;
  return `${x}px ${y}px`;
}

function flyIn(target, origin, { scale = 0.4, opacity = 0, delay = 0 } = {}) {
  if (!target) return;
  const start = { translate: offset(boxOf(target), origin), scale, opacity, offset: 0 };
  target.animate([start], { ...FLIGHT, delay });
}

function pushChips(board, from, to, count, delay = 0) {
  for (let at = 0; at < count; at++) {
    const chip = element("span", "flying-chip");
    board.root.append(chip);
    const path = [from, to].map((end) => ({
      translate: offset(boxOf(chip), boxOf(end)),
      opacity: 1,
    }));
    const timing = { duration: CHIP_FLIGHT_MS, delay: delay + at * 60, easing: "ease-in-out" };
    chip.animate(path, timing).onfinish = () => chip.remove();
  }
}

/** Throws confetti from an element. `reach` is how far it flies, in em. */
function burst(board, from, count, reach, delay) {
  const sparks = Array.from({ length: count }, () => element("span", "spark"));
  board.root.append(...sparks);
  const start = offset(boxOf(sparks[0]), boxOf(from));
  for (const spark of sparks) {
    const [angle, far] = [Math.random() * 2 * Math.PI, reach * (0.4 + 0.6 * Math.random())];
    const [x, y] = [far * Math.cos(angle), far * Math.sin(angle)];
    const at = (fall, turns) => `translate(${x}em, ${y + fall}em) rotate(${turns * angle}rad)`;
    const path = {
      translate: [start, start],
      transform: ["translate(0) rotate(0)", at(0, 2), at(reach / 4, 3)],
      opacity: [1, 1, 0],
    };
    spark.animate(path, { duration: SPARKS_MS, delay, easing: "ease-out" }).onfinish = () =>
      spark.remove();
  }
}

/** The bigger the win, the more chips cross the table. A gorb's confetti fills the board. */
function celebrate(board, { winner, payout, by }, ante) {
  const { face } = board.seats[winner];
  const chips = Math.min(MAX_WON_CHIPS, 2 + Math.ceil(payout / ante));
  pushChips(board, board.bank.root, face, chips, FLIGHT.duration);
  burst(board, face, 2 * chips, 3 + chips / 3, FLIGHT.duration + CHIP_FLIGHT_MS);
  if (by === "gorb") burst(board, board.middle.root, 60, 16, FLIGHT.duration);
}

/**
 * Animates the events. Call it after drawing the board. `held` maps the viewer's own cards to the
 * rectangles that they occupied before.
 */
export function animate(board, { hand, ante }, events, held = new Map()) {
  if (skipsAnimation()) return;
  const seat = (chair) => board.seats[chair].root;
  for (const { type, chair, card, winner, penalty } of events) {
    if (type === "deal") {
      animateDeal(
        board.root.querySelectorAll(".seat-held > *, .trump-cards > *"),
        seat(hand.dealer),
      );
    } else if (type === "change") {
      flyIn(board.trump.cards.lastChild, boxOf(seat(chair)));
    } else if (type === "antes") {
      for (const player of hand.players) pushChips(board, seat(player.chair), board.bank.heap, 1);
    } else if (type === "play") {
      const look = held.has(card) ? { scale: 1.2, opacity: 1 } : {};
      flyIn(board.middle.cardOf(card), held.get(card) ?? boxOf(seat(chair)), look);
    } else if (type === "result") {
      if (winner !== null) celebrate(board, hand.result, ante);
      if (penalty) pushChips(board, seat(hand.changer), board.bank.heap, 3, 2 * CHIP_FLIGHT_MS);
    }
  }
}

export function animateDeal(cards, dealer) {
  if (skipsAnimation()) return;
  cards.forEach((card, at) => {
    flyIn(card, boxOf(dealer), { delay: (300 * at) / cards.length });
  });
}

/** Moves the finished trick to its taker. Call it before the board is drawn without the trick. */
export function animateTrickTaken(board, taker) {
  if (skipsAnimation()) return;
  const ghost = board.middle.taken.cloneNode(true);
  ghost.setAttribute("aria-hidden", "true");
  board.middle.root.prepend(ghost);
  const end = { translate: offset(boxOf(ghost), boxOf(board.seats[taker].root)) };
  const timing = { duration: 320, easing: "ease-in" };
  ghost.animate([{ ...end, scale: 0.15, opacity: 0 }], timing).onfinish = () => ghost.remove();
}
