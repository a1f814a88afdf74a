// The live table. It draws the views from the socket, and sends the player's choices to it.

import { refreshReminders, setCrowdSize } from "../../../accounts/assets/reminders.js";
import { openTableChat } from "../../../chat/assets/table_chat.js";
import { offerHints } from "../../../coach/assets/hint.js";
import { byId, setText } from "../../../core/assets/dom.js";
import { gettext } from "../../../core/assets/i18n.js";
import { navigateTo } from "../../../core/assets/navigation.js";
import { statusText } from "../../../core/assets/socket.js";
import { tableCodeIn } from "../../../core/assets/urls.js";
import { animate, animateDeal, animateTrickTaken } from "../../../games/assets/board/animations.js";
import { Board } from "../../../games/assets/board/board.js";
import { Commentary } from "../../../games/assets/board/commentary.js";
import { TurnClock } from "../../../games/assets/board/turn_clock.js";
import { mayAskForBots } from "../../../games/assets/bots.js";
import { eventsBetween } from "../../../games/assets/events.js";
import { DealContributor } from "../../../games/assets/fairness/contribution.js";
import { bindPreferences } from "../../../games/assets/preferences.js";
import { drawAnnouncement } from "../../../games/assets/table/announcement.js";
import { Autoplay } from "../../../games/assets/table/autoplay.js";
import { TableBar } from "../../../games/assets/table/bar.js";
import { Choices } from "../../../games/assets/table/choices.js";
import { TableConnection } from "../../../games/assets/table/connection.js";
import { Controls } from "../../../games/assets/table/controls.js";
import { OwnChips } from "../../../games/assets/table/own_chips.js";
import { OwnHand } from "../../../games/assets/table/own_hand.js";
import { Prompt, promptFor } from "../../../games/assets/table/prompt.js";
import { ReadyButton } from "../../../games/assets/table/ready.js";
import { remarkOn } from "../../../games/assets/table/remarks.js";
import { drawResults } from "../../../games/assets/table/results.js";
import { offerLink, Seating } from "../../../games/assets/table/seating.js";
import { playSound, soundFor } from "../../../games/assets/table/sound.js";
import { SpeedBox } from "../../../games/assets/table/speed.js";
import { canVibrate, vibrate } from "../../../games/assets/table/vibration.js";
import { narrate } from "../../../games/assets/text.js";
import { holdsSeat, isInPlay, ownSeat, stayingGuests } from "../../../games/assets/view.js";
import { drawWhatNext } from "../../../tournaments/assets/what_next.js";
import { offerToSpectator } from "./spectator.js";
import { fillInDetails } from "./table_details.js";
import { timedWarning } from "./table_warning.js";

/**
 * Starts the table whose markup and address the page has just taken.
 * @param {object} page
 * @param {string} [page.club] The club's name.
 * @param {string} [page.player] The id of a member's player.
 * @param {string} [page.styles] The address of the table's stylesheet, which includes its version.
 * @param {boolean} page.isInPlace Whether the page showed something else before.
 * @param {AbortSignal} page.signal Aborts when another table replaces this one.
 */
export function openTable({ club, player, styles, isInPlace, signal }) {
  const root = byId("table");
  const playerId = Number(player);

  let details = null;
  let baseTitle = "";
  let chat = null;
  let view = null;
  /** The timer that will clear the finished trick away, or 0 if none is shown. */
  let trickPause = 0;
  /** The players whom the last heartbeat found with no connection. */
  let offline = [];

  const settings = bindPreferences(document.querySelectorAll("[data-setting]"), applySettings);
  byId("vibration").hidden = !canVibrate;
  const chips = new OwnChips(playerId, () => view && draw(), signal);
  const bar = new TableBar(document.querySelector(".table-bar"), chips);
  const board = new Board(byId("board"));
  const ownHand = new OwnHand(byId("hand"), byId("calls"));
  const drawSpectator = offerToSpectator();
  const prompt = new Prompt(byId("prompt"));
  const commentary = new Commentary(byId("remark"), byId("commentary"));
  commentary.showSavedRemark();
  const seating = new Seating(byId("seating"), commentary, chips);
  offerLink(byId("share"), commentary);
  document.querySelector(".languages [name=next]").value = location.pathname;
  signal.addEventListener("abort", () => clearTimeout(trickPause));

  const clock = new TurnClock((chair) => {
    if (chair !== view.you?.chair) return;
    sound("hurry");
    commentary.announce(gettext("Your time is nearly out."));
  });

  const connection = new TableConnection(`/ws${location.pathname}page/`, {
    details: showDetails,
    view: show,
    chat: (room) => chat.show(room),
    whatNext(news) {
      drawWhatNext(byId("places"), news, playerId);
      setCrowdSize(news.standings?.players ?? 0);
    },
    settled: playPlannedAndDraw,
    refused: (reason) => commentary.remark(reason),
    slow() {
      draw();
      readPrompt();
    },
    audience(watching, missing) {
      bar.showWatching(watching);
      if (String(missing) === String(offline)) return;
      offline = missing;
      if (view) draw();
    },
    sentTo(url, [reason]) {
      if (reason)
        commentary.saveRemarkFor(url, `${gettext("Not all your bots could come.")} ${reason}`);
      navigateTo(url);
    },
    status(isUp) {
      root.toggleAttribute("data-offline", !isUp);
      setText(byId("line"), statusText(isUp));
      chat?.status(isUp);
    },
  });

  const choices = new Choices(connection, explain);
  const autoplay = new Autoplay(connection, settings);
  for (const type of ["pointerdown", "keydown", "click"]) {
    addEventListener(type, () => autoplay.noteTouch(), { signal });
  }
  const ready = new ReadyButton(byId("ready"), root, connection, draw, signal);
  const speed = new SpeedBox(byId("fast"), connection);
  const contributor = new DealContributor(
    byId("commitment"),
    tableCodeIn(location.pathname),
    connection,
  );
  const warn = timedWarning(byId("heads-up"), () => connection.refresh(), signal);

  const controls = new Controls(
    byId("dock"),
    {
      choose(action, byFinger) {
        if (isAway()) connection.ask("back");
        choices.touch(action, byFinger && settings.guard);
        draw();
      },
      cancel() {
        choices.clear();
        if (view) draw();
      },
    },
    signal,
  );

  /** Where the chat shows its quick reactions. */
  const stage = {
    show(id, words) {
      const seat = view?.table.seats.find((each) => each.player_id === id);
      if (seat) board.seats[seat.chair].say(words);
    },
    announce: (text) => commentary.announce(text),
    refused: (reason) => commentary.remark(reason),
  };

  const onClick = (listener) => document.addEventListener("click", listener, { signal });

  // The clock plays for a player who leaves the page, so their links open in a new tab, except
  // those that are meant for leaving.
  onClick(({ target }) => {
    const link = target.closest("a[href]:not([href^='#'], [data-leaves], #seat-banner a)");
    if (link) link.target = view && holdsSeat(view) ? "_blank" : "";
  });

  onClick((event) => {
    const { command, sitIn, level, guest } = event.target.closest("[data-command]")?.dataset ?? {};
    if (!command) return;
    if (command === "sit" && seating.signInUrl) navigateTo(seating.signInUrl);
    else if (guest) connection.ask(command, { guest_id: Number(guest) });
    else connection.ask(command, sitIn && { chair: Number(sitIn), level });
  });

  onClick(({ target }) => {
    const chair = target.closest("[data-bot-for]")?.dataset.botFor;
    if (chair) bar.offerBots(view, Number(chair));
  });

  function applySettings({ fourColours }) {
    document.body.classList.toggle("four-colours", fourColours);
    playPlannedAndDraw(); // a new setting may make the move that is due
  }

  function showDetails(next) {
    const isFirst = !details;
    details = next;
    fillInDetails(details);
    for (const field of document.querySelectorAll("#invite-link, #share input")) {
      field.value = new URL(details.links.share ?? location.pathname, location.href);
    }
    warn(details.heads_up);
    baseTitle = `${details.texts.title} · ${club}`;
    if (details.has_word) refreshReminders();
    if (!isFirst) return;
    if (player) chips.url = details.links.chips;
    if (details.kind === "practice") offerHints(details.links.hint);
    else chat = openTableChat((fields) => connection.askChat(fields), stage, signal);
    if (isInPlace) finishInPlaceLoad();
  }

  /** The prompt states a table's own rules only before the deal, which a latecomer has missed. */
  function remarkOnOwnRules() {
    const text = details.texts.own_rules;
    if (text && view.table.status === "playing") commentary.remark(text);
  }

  /** Does what a real load of the table's page would have done. */
  function finishInPlaceLoad() {
    // A page can stay open for days, and the club may have been upgraded meanwhile.
    if (!styles.startsWith(details.static_url)) location.reload();
    byId("main").setAttribute("aria-label", details.texts.subtitle);
    byId("main").focus({ preventScroll: true });
  }

  /**
   * Sitting down, leaving and the table's close change who is heard in the chat, and what is next.
   */
  function followSeat(before) {
    const seatState = (each) => String([Boolean(each.you), each.table.status === "closed"]);
    if (seatState(before) === seatState(view)) return;
    connection.refresh();
    const seat = ownSeat(view);
    // An absent member is not seated again until they answer a banner to say that they are back.
    const mayBeAway = !seat || seat.absent || seat.replaced;
    if (details.kind === "match" && holdsSeat(before) && mayBeAway) refreshReminders();
  }

  function sound(name) {
    if (settings.sound) playSound(name);
    if (settings.vibration) vibrate(name);
  }

  /** Says why a choice is not allowed. If the prompt says it already, that line is emphasized. */
  function explain(text) {
    const isPrompted = promptFor(view, choices, false).includes(text);
    prompt.stressed = isPrompted ? text : "";
    commentary.remark(isPrompted ? "" : text);
    if (isPrompted) commentary.announce(text);
  }

  function isMyTurn() {
    return Boolean(view.you?.legal.length) && !connection.pending && !view.table.paused;
  }

  function isAway() {
    const seat = ownSeat(view);
    if (seat?.replaced) return false;
    return (
      view.table.status !== "closed" && Boolean(seat?.away) && (isInPlay(view) || !seat.sitting_out)
    );
  }

  function show(next) {
    const before = view;
    const events = before ? eventsBetween(before.table, next.table) : [];
    const has = (type) => events.some((event) => event.type === type);
    const held = ownHand.boxes();
    const wasAway = before && isAway();
    view = next;
    contributor.see(view);
    chips.see(view);
    // Sending a guest away changes the link to share.
    if (before && stayingGuests(view).length < stayingGuests(before).length) connection.refresh();
    if (before) followSeat(before);
    else remarkOnOwnRules();

    if (has("trick") || has("deal") || !view.table.hand) {
      clearTimeout(trickPause);
      const lingers = has("trick") && !view.table.hand.result;
      trickPause = lingers ? setTimeout(clearTrick, view.table.trick_pause_ms) : 0;
    }
    if (events.length) prompt.stressed = "";
    choices.see(view);
    const hadPlan = Boolean(choices.planned || autoplay.actionIn(view));
    playPlannedAndDraw();
    if (view.table.kind !== "practice") clock.set(view.table, board);

    animate(board, view.table, events, held);
    if (has("deal")) {
      animateDeal(
        byId("hand").querySelectorAll("gorb-card"),
        board.seats[view.table.hand.dealer].root,
      );
    }
    playAndAnnounce(events);
    const remark = before && remarkOn(before, view, events);
    if (remark) commentary.remark(remark);
    const announced = drawAnnouncement(byId("announcement"), view.table);
    if (announced) commentary.announce(announced);
    if (before && view.table.paused !== before.table.paused) alertPlayer("turn");
    const isOfferedAMove = view.you?.legal.length && !isAway() && !hadPlan;
    if (isAway() && !wasAway) alertPlayer("hurry");
    else if (events.length && isOfferedAMove) alertPlayer("turn");
  }

  function playAndAnnounce(events) {
    for (const name of new Set(events.map((each) => soundFor(each, view.you?.chair)))) sound(name);
    for (const event of events) commentary.announce(narrate(event, view));
  }

  /** Plays a sound, and has a screen reader read the prompt. */
  function alertPlayer(soundName) {
    sound(soundName);
    readPrompt();
  }

  function readPrompt() {
    for (const line of promptFor(view, choices, false)) commentary.announce(line);
  }

  function clearTrick() {
    trickPause = 0;
    if (view.table.hand.last_trick) animateTrickTaken(board, view.table.hand.last_trick.taker);
    playPlannedAndDraw();
  }

  function playPlannedAndDraw() {
    if (!view) return;
    // A lead chosen in advance waits, so that everybody has time to read the trick before it.
    if (!trickPause || view.table.hand.trick.length) {
      choices.playPlanned();
      autoplay.play(view);
    }
    draw();
  }

  function draw() {
    if (signal.aborted) return; // a response or a timer came after the table was replaced
    const { table, you } = view;
    const showTaken = Boolean(trickPause);
    board.draw(table, {
      near: you?.chair,
      showTaken,
      offersChairs: table.kind === "casual" && !you,
      offersBots: mayAskForBots(view),
      // A stray tap must never take a player away from the table.
      linksNames: !you,
      offline: offline.filter((player) => player !== ownSeat(view)?.player_id),
    });
    controls.preserveFocus(() => {
      ownHand.draw(view, choices);
      byId("come-back").hidden = !isAway();
      seating.draw(view);
      drawSpectator(location.pathname, table, !you);
      ready.draw(view);
      prompt.draw(view, choices, showTaken);
    });
    bar.draw(view);
    speed.draw(view);
    drawResults(byId("places"), view, chips);
    const call = isAway() ? gettext("You are away") : isMyTurn() && gettext("Your turn");
    document.title = [call, baseTitle].filter(Boolean).join(" · ");

    root.toggleAttribute("data-seated", Boolean(you));
    root.toggleAttribute("data-my-turn", isMyTurn());
    root.toggleAttribute("data-away", isAway());
    root.dataset.phase = table.hand?.phase ?? "";
    root.dataset.status = table.status;
    root.dataset.version = view.version;
  }
}
