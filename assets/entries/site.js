// @ts-check
// The one script of the site and the desk. A browser fetches it once, and has every page's code.

import "../site/site.js";

/**
 * What a template can start, with `<meta name="script" content="NAME">`. Each is in this bundle,
 * but runs only when it is imported.
 * @type {Record<string, () => Promise<unknown>>}
 */
const SCRIPTS = {
  "chat/event_chat": () => import("../chat/event_chat.js"),
  "coach/luck": () => import("../coach/luck.js"),
  "coach/review": () => import("../coach/review.js"),
  "games/cards": () => import("../games/cards.js"),
  "games/deal_check": () => import("../games/deal_check.js"),
  "games/miniature": () => import("../games/miniature.js"),
  "games/now_playing": () => import("../games/now_playing.js"),
  "games/replay": () => import("../games/replay.js"),
  "site/api_tokens": () => import("../site/api_tokens.js"),
  "site/bracket": () => import("../site/bracket.js"),
  "site/desk_preview": () => import("../site/desk_preview.js"),
  "site/door": () => import("../site/door.js"),
  "site/guess_zone": () => import("../site/guess_zone.js"),
  "site/link_waiting": () => import("../site/link_waiting.js"),
  "site/list_preview": () => import("../site/list_preview.js"),
  "site/list_size": () => import("../site/list_size.js"),
  "site/printouts": () => import("../site/printouts.js"),
  "site/second_factor": () => import("../site/second_factor.js"),
  "site/tally": () => import("../site/tally.js"),
};

for (const meta of document.querySelectorAll("meta")) {
  if (meta.name === "script") SCRIPTS[meta.content]();
}
