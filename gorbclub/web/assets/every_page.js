// The code that runs on every page of the site and the desk.

import { shareTimeZone } from "../../../accounts/assets/device_time_zone.js";
import { startPush } from "../../../accounts/assets/push_switch.js";
import { startReminders } from "../../../accounts/assets/reminders.js";
import { addShowPasswordBox } from "../../../accounts/assets/show_password.js";
import { tickCountdowns } from "../../../core/assets/countdown.js";
import { passOn } from "../../../core/assets/sharing.js";
import { guardAgainstDoubleSubmit } from "../../../core/assets/submit_once.js";
import { followUpgrades } from "../../../core/assets/upgrades.js";
import { openMemberSocket } from "../../../games/assets/member_socket.js";
import { startApp } from "./installed_app.js";

guardAgainstDoubleSubmit();
shareTimeZone();
startApp();
followUpgrades();

const banner = document.getElementById("seat-banner");
// A browser opens a host's sockets one at a time, so the table's is opened before the member's.
const table = document.getElementById("table-template") && import("./table_in_place.js");
if (banner) Promise.resolve(table).finally(() => openMemberSocket(banner));
startReminders();
startPush();

// The server never sees a URL's fragment, such as a replay's step, so it is added to links here.
for (const link of document.querySelectorAll("[data-keeps-fragment]")) link.hash = location.hash;

const reloadMs = document.querySelector("[data-reload-ms]")?.dataset.reloadMs;
if (reloadMs) setInterval(() => document.hidden || location.reload(), Number(reloadMs));

const newPasswords = document.querySelectorAll("[autocomplete=new-password]");
if (newPasswords.length === 1) addShowPasswordBox(newPasswords[0]);

// On a phone, a form's first error can be several screens down.
document.querySelector(".errorlist")?.scrollIntoView({ block: "center" });

tickCountdowns();
setInterval(tickCountdowns, 250);

document.addEventListener("click", passOn);
document.addEventListener("click", (event) => {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(event.target)) menu.open = false;
  }
});
