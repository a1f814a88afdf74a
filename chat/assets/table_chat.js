// The chat at a table: a column on a wide screen, and otherwise a drawer over the table.

import { Reactions } from "./reactions.js";
import { openRoom } from "./room.js";

/**
 * `send` and the result are as in `openRoom`, and `stage` is as in `Reactions`. `signal` aborts when
 * the table is replaced.
 */
export function openTableChat(send, stage, signal) {
  const panel = document.getElementById("chat");
  const button = document.getElementById("chat-button");
  const table = document.getElementById("table");
  const turn = panel.querySelector(".chat-turn button");
  const wide = matchMedia("(min-width: 1100px)");
  let unread = 0;

  const isOpen = () => panel.dataset.state === "open";
  const reactions = new Reactions(document.getElementById("reactions"), send, stage);
  const room = openRoom(panel, send, (view, added, areFresh) => {
    reactions.offer(Boolean(view?.playing && view.may_write));
    const isOwn = (line) => line.player_id === view.player_id;
    const typed = added.filter((line) => !line.reaction && !isOwn(line));
    setUnread(isOpen() ? 0 : unread + typed.length);
    for (const line of added) {
      // An open chat reads its own lines out.
      if (areFresh && line.reaction && !line.spectator)
        reactions.show(line, !isOpen() && !isOwn(line));
    }
  });

  function setUnread(count) {
    unread = count;
    button.querySelector(".chat-unread").hidden = !count;
    button.querySelector("b").textContent = count > 9 ? "9+" : count;
  }

  function setOpen(open) {
    panel.dataset.state = open ? "open" : "closed";
    button.setAttribute("aria-expanded", open);
    if (open) setUnread(0);
  }

  function close() {
    setOpen(false);
    button.focus();
  }

  function backToTable() {
    if (!wide.matches) setOpen(false);
    document.getElementById("dock").focus();
  }

  function fitToScreen() {
    setOpen(wide.matches && !panel.hasAttribute("data-off"));
  }

  /** A phone's keyboard shrinks only the visual viewport, and covers the rest of the page. */
  function fitAboveKeyboard() {
    panel.style.setProperty("--visible-top", `${visualViewport.offsetTop}px`);
    panel.style.setProperty("--visible-height", `${visualViewport.height}px`);
  }

  function followTurn() {
    turn.hidden = !table.hasAttribute("data-my-turn");
  }

  button.addEventListener("click", (event) => {
    setOpen(!isOpen());
    if (!isOpen()) return;
    // A touch user may only want to read, and focusing the input would bring up the keyboard.
    const input = panel.querySelector("input");
    const wantsToType = event.detail === 0 || matchMedia("(pointer: fine)").matches;
    (wantsToType && input.offsetParent ? input : panel).focus();
  });
  panel.querySelector(".chat-close").addEventListener("click", close);
  turn.addEventListener("click", backToTable);

  panel.addEventListener("keydown", (event) => {
    event.stopPropagation(); // the table listens for keys on the window
    if (event.key === "Escape" && !event.isComposing) backToTable();
  });

  // The drawer closes when the player touches or focuses anything else, so as not to cover it.
  for (const type of ["pointerdown", "focusin"]) {
    document.addEventListener(
      type,
      ({ target }) => {
        if (!wide.matches && !panel.contains(target) && !button.contains(target)) setOpen(false);
      },
      { signal },
    );
  }

  new MutationObserver(followTurn).observe(table, { attributeFilter: ["data-my-turn"] });

  wide.addEventListener("change", fitToScreen, { signal });
  visualViewport.addEventListener("resize", fitAboveKeyboard, { signal });
  visualViewport.addEventListener("scroll", fitAboveKeyboard, { signal });
  fitToScreen();
  followTurn();
  return room;
}
