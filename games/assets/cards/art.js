// The pictures on the cards, as SVG on a 100 × 140 sheet. The suit's colour is `currentColor`.

import { indexOf, rankOf, suitOf } from "./deck.js";

// Each suit's outline fits a 20 × 20 square centred on the origin.
const SUITS = {
  S: "M0-10.5C3-6 9.5-2.5 9.5 2.2A4.6 4.6 0 0 1 1 4.6Q1.3 8.3 3.8 10H-3.8Q-1.3 8.3-1 4.6A4.6 4.6 0 0 1-9.5 2.2C-9.5-2.5-3-6 0-10.5Z",
  H: "M0 10C-3 5-9.8 1-9.8-4.2A5 5 0 0 1 0-5.4A5 5 0 0 1 9.8-4.2C9.8 1 3 5 0 10Z",
  D: "M0-10.5Q3.6-4.6 8.4 0Q3.6 4.6 0 10.5Q-3.6 4.6-8.4 0Q-3.6-4.6 0-10.5Z",
  C: "M-2.6-1.9A4.6 4.6 0 1 1 2.6-1.9A4.6 4.6 0 1 1 .9 3.8Q1.2 8.3 3.8 10H-3.8Q-1.2 8.3-.9 3.8A4.6 4.6 0 1 1-2.6-1.9Z",
};

const pairs = (...rows) => rows.flatMap((y) => [`36 ${y}`, `64 ${y}`]);
const PIPS = {
  6: pairs(32, 70, 108),
  7: [...pairs(32, 70, 108), "50 51"],
  8: [...pairs(32, 70, 108), "50 51", "50 89"],
  9: [...pairs(28, 56, 84, 112), "50 70"],
  10: [...pairs(28, 56, 84, 112), "50 42", "50 98"],
};

const GOLD = "#e9b53f";
const CREAM = "#fffaf0";
const SKIN = "#fbdcba";
const LINE = "#3a2a1e";

const shape = (fill, path) => `<path fill="${fill}" d="${path}"/>`;
const dots = (path, colour, width) =>
  `<path d="${path}" fill="none" stroke="${colour}" stroke-width="${width}" stroke-dasharray="0 ${width * 1.7}"/>`;

const ROBE = shape("currentColor", "M20 70Q21 55 41 50H59Q79 55 80 70");
const HEAD = `${shape(SKIN, "M45 44h10v8q-5 5-10 0Z")}${shape(SKIN, "M40 27h20v9q0 12-10 12.5Q40 48 40 36Z")}
  <path fill="none" d="M43 32.5q2.5-1.5 5 0m4 0q2.5-1.5 5 0M50 35l-1.2 4.5h2"/>
  <path stroke-width="2" d="M45.5 35h0m9 0h0"/>`;
const LIPS = `<path fill="#c2372f" stroke="none" d="M46.8 42.5h6.4q-3.2 3.6-6.4 0Z"/>`;

// The upper half of each figure, in old Russian dress.
const COURTS = {
  K: [
    shape("#d9d4c8", "M39 26q-6 12-3 22h28q3-10-3-22Z"),
    ROBE,
    shape(GOLD, "M30 54.5 41 50h18l11 4.5Q66 68 50 68T30 54.5Z"),
    dots("M35 56.5Q40 64.5 50 64.5T65 56.5", "currentColor", 2.8),
    HEAD,
    shape("#f1ede3", "M40 37q3 6 10 3.5Q57 43 60 37q2 15-10 23-12-8-10-23Z"),
    `<path fill="none" d="M43.5 45q4-.5 6.5-3 2.5 2.5 6.5 3M48.5 46h3M47 50l1 4m5-4-1 4"/>`,
    shape(GOLD, "M38 26 34.5 12l8.5 7 7-10.5L57 19l8.5-7L62 26Z"),
    shape("currentColor", "M37.5 24h25v5h-25Z"),
    dots("M41.5 26.5h20", CREAM, 2),
  ],
  Q: [
    shape(CREAM, "M36 28Q33 44 27 56h46Q67 44 64 28Z"),
    shape("currentColor", "M35 35Q27 18 41 13q6-2 9-6 3 4 9 6 14 5 6 22Z"),
    dots("M37 29Q33 19 43 16q4-1.5 7-4 3 2.5 7 4 10 3 6 13", GOLD, 2.6),
    shape("#9a5a26", "M39 26q-5 14 0 25h22q5-11 0-25Z"),
    ROBE,
    shape(GOLD, "M35 52l6-2h18l6 2q-2 10-11 13v5h-8v-5q-9-3-11-13Z"),
    shape(SKIN, "M41 50h18q-1 9-9 10-8-1-9-10Z"),
    HEAD,
    LIPS,
    shape("#9a5a26", "M39.5 35Q38 24 50 24t10.5 11Q59 29 50 27q-9 2-10.5 8Z"),
    shape(GOLD, "M38 29q2-9 12-9t12 9q-4-5-12-5t-12 5Z"),
    dots("M44 52q6 8 12.5-.5", "currentColor", 1.8),
  ],
  J: [
    `<path stroke-width="1.6" d="M75 62V20"/>`,
    shape("#c9d0d6", "M75 9q5 9 0 15-5-6 0-15Z"),
    shape("#d59a3c", "M39 26q-5 9-3 17 4 3 8 0h12q4 3 8 0 2-8-3-17Z"),
    ROBE,
    `<path stroke="${GOLD}" stroke-width="2.2" d="M39 59h22M40 63.3h20M41 67.6h18"/>`,
    HEAD,
    LIPS,
    shape(GOLD, "M40 47l10 6 10-6 2 5-12 4-12-4Z"),
    shape("currentColor", "M39 25q0-12 13-13 10 0 13 8l-4 5Z"),
    shape(CREAM, "M43 25Q33 20 35 8q10 5 8 17Z"),
    shape("#8a5a33", "M38 23.5q12-3 24 0 2 3 0 6-12-3-24 0-2-3 0-6Z"),
  ],
};

function pip(suit, place, scale) {
  return `<path fill="currentColor" transform="translate(${place}) scale(${scale})" d="${SUITS[suit]}"/>`;
}

const bothWaysUp = (half) => `${half}<g transform="rotate(180 50 70)">${half}</g>`;

function corner(card) {
  const squeezed = rankOf(card) === "10" ? 'textLength="23" lengthAdjust="spacingAndGlyphs"' : "";
  const index = `<text x="14.5" y="26" ${squeezed}>${indexOf(card)}</text>`;
  return index + pip(suitOf(card), "14.5 39", 0.9);
}

function middle(card) {
  const [rank, suit] = [rankOf(card), suitOf(card)];
  if (rank in PIPS) {
    const isLow = (place) => Number(place.split(" ")[1]) > 70;
    const size = rank < 8 ? 0.92 : 0.8;
    return PIPS[rank].map((place) => pip(suit, place, isLow(place) ? -size : size)).join("");
  }
  if (rank === "A") {
    const wreath = "M50 41a29 29 0 0 1 0 58 29 29 0 0 1 0-58";
    return `<g stroke-linecap="round">${dots(wreath, GOLD, 2.188)}</g>${pip(suit, "50 70", 2.1)}`;
  }
  return `<g stroke="${LINE}" stroke-width=".7" stroke-linecap="round" stroke-linejoin="round">
    ${bothWaysUp(COURTS[rank].join(""))}${shape(GOLD, "M20 68.5h60v3H20Z")}</g>`;
}

export function faceOf(card) {
  const art = middle(card) + bothWaysUp(corner(card));
  return `<svg viewBox="0 0 100 140" aria-hidden="true">${art}</svg>`;
}

export function markOf(suit) {
  return `<svg viewBox="-11 -11 22 22" aria-hidden="true">${pip(suit, "0 0", 1)}</svg>`;
}
