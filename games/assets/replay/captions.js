// The captions for the steps of a replay.

import { fill, gettext } from "../../../core/assets/i18n.js";
import { nameAt, narrate, resultHeadline, resultSums, trumpIs } from "../text.js";

/** `events` led to this step, and is empty for the deal. `me` is the viewer's chair, or null. */
export function captionOf(table, events, me, byClock) {
  const view = { table, you: { chair: me } };
  const sentences = events
    .filter(({ type }) => type !== "result")
    .map((each) => narrate(each, view));
  if (byClock) sentences.splice(1, 0, gettext("The clock made this move."));
  const move = events.length ? sentences.filter(Boolean).join(" ") : deal(table, me);
  if (!table.hand.result) return { move };
  return { move, headline: resultHeadline(table, me), sums: resultSums(table, me).join(" ") };
}

function deal(table, me) {
  const { dealer } = table.hand;
  const who = dealer === me ? gettext("You deal.") : gettext("%(name)s deals.");
  return `${fill(who, { name: nameAt(table, dealer) })} ${trumpIs(table.hand)}`;
}
