// What every page does.

import { tickCountdowns } from "./countdown.js";
import { shareZone } from "./device_zone.js";
import { keepLive } from "./live_page.js";
import { offlineNotice } from "./offline.js";
import { offerToShow } from "./passwords.js";
import { keepReminding } from "./reminders.js";
import { guardForms } from "./send_once.js";
import { followSummons } from "./summons.js";

guardForms();
shareZone();

const banner = document.getElementById("summons");
// A browser opens a host's sockets one at a time, so the table's goes before the member's.
const table = document.getElementById("table-template") && import("../games/one_page.js");
if (banner) Promise.resolve(table).finally(() => followSummons(banner));
keepReminding();

const live = document.querySelector("[data-follows]");
if (live) keepLive(live, { status: offlineNotice() });

// The server never sees the part of a link after "#", such as the move in a replay.
for (const link of document.querySelectorAll("[data-keeps-fragment]")) link.hash = location.hash;

const reloadMs = document.querySelector("[data-reload-ms]")?.dataset.reloadMs;
if (reloadMs) setInterval(() => document.hidden || location.reload(), Number(reloadMs));

const newPasswords = document.querySelectorAll("[autocomplete=new-password]");
if (newPasswords.length === 1) offerToShow(newPasswords[0]);

// On a phone, what a form refused can be screens below the top of the page.
document.querySelector(".errorlist")?.scrollIntoView({ block: "center" });

tickCountdowns();
setInterval(tickCountdowns, 250);

document.addEventListener("click", (event) => {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(event.target)) menu.open = false;
  }
});
