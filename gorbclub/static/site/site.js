// What every page does.

import { followCalls } from "./call.js";
import { tickCountdowns } from "./countdown.js";
import { keepLive } from "./live_page.js";

const banner = document.getElementById("call");
if (banner) followCalls(banner);

const live = document.querySelector("[data-follows]");
if (live) keepLive(live);

tickCountdowns();
setInterval(tickCountdowns, 250);

document.addEventListener("click", (event) => {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(event.target)) menu.open = false;
  }
});
