// @ts-check
// The script of the site and the desk. It holds every page's code, and is fetched once.

import "../every_page.js";
import { keepLive } from "../../../../core/assets/live_page.js";
import { offlineNotice } from "../../../../core/assets/offline_notice.js";

/**
 * The scripts that a template can start with `<meta name="script" content="NAME">`. Each is in this
 * bundle, but runs only when it is imported.
 * @type {Record<string, () => Promise<unknown>>}
 */
const SCRIPTS = {
  "accounts/guess_time_zone": () => import("../../../../accounts/assets/guess_time_zone.js"),
  "chat/event_chat": () => import("../../../../chat/assets/event_chat.js"),
  "chat/lobby_chat": () => import("../../../../chat/assets/lobby_chat.js"),
  "coach/lesson": () => import("../../../../coach/assets/lesson.js"),
  "coach/luck": () => import("../../../../coach/assets/luck.js"),
  "coach/review": () => import("../../../../coach/assets/review.js"),
  "core/copy_button": () => import("../../../../core/assets/copy_button.js"),
  "desk/check_in_search": () => import("../../../desk/assets/check_in_search.js"),
  "desk/server_check": () => import("../../../desk/assets/server_check.js"),
  "desk/spreadsheet_preview": () => import("../../../desk/assets/spreadsheet_preview.js"),
  "desk/spreadsheet_size": () => import("../../../desk/assets/spreadsheet_size.js"),
  "games/card": () => import("../../../../games/assets/cards/card.js"),
  "games/deal_check": () => import("../../../../games/assets/fairness/deal_check.js"),
  "games/replay": () => import("../../../../games/assets/replay/page.js"),
  "tournaments/bracket": () => import("../../../../tournaments/assets/bracket.js"),
  "tournaments/chip_total": () => import("../../../../tournaments/assets/chip_total.js"),
  "tournaments/miniature": () => import("../../../../tournaments/assets/miniature.js"),
  "tournaments/print_button": () => import("../../../../tournaments/assets/print_button.js"),
  "tournaments/settings_preview": () =>
    import("../../../../tournaments/assets/settings_preview.js"),
  "web/now_playing": () => import("../now_playing.js"),
  "web/one_hand_behind": () => import("../one_hand_behind.js"),
};

const live = document.querySelector("[data-follows]");
if (live) keepLive(live, { status: offlineNotice() });

for (const meta of document.querySelectorAll("meta")) {
  if (meta.name === "script") SCRIPTS[meta.content]();
}
