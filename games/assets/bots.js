// Labels for bots, and the buttons that add a bot to a casual table or send a bot or guest away.

import { buttonElement, redraw } from "../../core/assets/dom.js";
import { fill, gettext } from "../../core/assets/i18n.js";
import { ownSeat, seatAt, stayingGuests } from "./view.js";

const LEVELS = { random: gettext("Easy"), greedy: gettext("Medium"), expert: gettext("Expert") };

export const botLevel = ({ level }) => LEVELS[level];

/** The label is empty for a person. A bot with no level is a member's program. */
export const botLabel = (seat) =>
  seat?.bot ? [gettext("Bot"), botLevel(seat)].filter(Boolean).join(" · ") : "";

/** A house bot's level as a number, from 1 for the easiest. */
export const botStrength = ({ level }) => Object.keys(LEVELS).indexOf(level) + 1;

/** Gives the house bots among these players their names in the page's language. */
export function translateNames(players) {
  if (document.documentElement.lang !== "ru") return;
  for (const player of players) player.name = player.name_ru ?? player.name;
}

/** A name for use in a sentence. A house bot's name already says that it is a bot. */
export const labelledName = ({ name, bot, level }) =>
  bot && !level ? fill(gettext("[bot] %(name)s"), { name }) : name;

export function mayAskForBots(view) {
  const me = ownSeat(view);
  const { kind, status } = view.table;
  return Boolean(me) && !me.leaving && !me.guest && kind === "casual" && status !== "closed";
}

/**
 * Draws the buttons. A new bot gets the `wanted` chair if it is free, or else the first free one.
 */
export function drawBotOffers(root, view, wanted = 0) {
  const { table } = view;
  const me = ownSeat(view);
  const mayAsk = mayAskForBots(view);
  const sitIn = [wanted, ...Array(table.chairs).keys()].find((chair) => !seatAt(table, chair));
  const levels = mayAsk && sitIn !== undefined ? Object.keys(LEVELS) : [];
  const own = table.seats.filter(
    (seat) => mayAsk && seat.backer_id === me.player_id && !seat.leaving,
  );
  root.querySelector(".add-bot").hidden = !levels.length;
  redraw(root.querySelector(".levels"), `${levels} ${sitIn}`, () =>
    levels.map((level) => button(LEVELS[level], { command: "add_bot", level, sitIn })),
  );
  const list = root.querySelector(".own-bots");
  if (!list) return;
  const guests = me && me.player_id === table.host_id ? stayingGuests(view) : [];
  const offers = [
    ...own.map(({ name, chair }) => [
      fill(gettext("Send %(name)s away"), { name }),
      { command: "remove_bot", sitIn: chair },
    ]),
    ...guests.map(({ name, player_id }) => [
      fill(gettext("Send %(guest)s away"), { guest: name }),
      { command: "remove_guest", guest: player_id },
    ]),
  ];
  redraw(list, JSON.stringify(offers), () => offers.map(([label, data]) => button(label, data)));
}

const button = (label, data) => buttonElement("button", data, label);
