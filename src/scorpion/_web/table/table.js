// Connects the element's parts. It holds no rule of the game, because the library has them all.

/** @import { Asked } from "./client.js" */
/** @import { Failure, Reply, Request, State } from "./protocol.js" */
/** @import { Translate, Words } from "./words.js" */

import { BadRequest } from "./bad-requests.js";
import { Board } from "./board.js";
import { GameClient, NoReply, SEARCHES } from "./client.js";
import { PlayClock } from "./clock.js";
import { Coach } from "./coach.js";
import { DailyResult } from "./daily-result.js";
import { element, write } from "./dom.js";
import { Cursor, listenForKeys } from "./keyboard.js";
import { LiveOdds } from "./live-odds.js";
import { Messages } from "./messages.js";
import { celebrate, NoticePanel } from "./notice.js";
import { OtherTables } from "./other-tables.js";
import { listenForPointer } from "./pointer.js";
import { Question } from "./question.js";
import { Selection } from "./selection.js";
import { gameKey } from "./states.js";
import { Stepper } from "./stepper.js";
import { Tasks } from "./tasks.js";
import { Toolbar } from "./toolbar.js";
import { Wins } from "./wins.js";
import { dealName } from "./words.js";

/**
 * Sends a request from a queued task, and shows any refusal beside the cards `near`.
 * @typedef {(request: Asked, near?: Element[]) => Promise<Reply>} Send
 */
/**
 * Dispatches a DOM event, and returns false if the host prevents the default.
 * @typedef {(name: string, detail: object) => boolean} Emit
 */

/** @typedef {"undo" | "restart" | "hint" | "finish" | "takeBack" | "solution" | "review"} Button */

const BUTTONS = "undo restart hint finish takeBack solution review".split(" ");
const RETRY_SECONDS = 3;
const REPORT_SECONDS = 10;
const TICK_MILLISECONDS = 250;

export class Table {
  root = element("div", { class: "frame", "aria-busy": "true" });
  otherTables = new OtherTables((game) => this.#onChangeElsewhere(game));
  #felt = element("div", { class: "felt" });
  #scroller = element("div", { class: "scroller" });
  #keyHelp = element("p", { id: "keys", class: "unseen" });
  #messages = new Messages();
  #clock = new PlayClock();
  #wins = new Wins();
  /** @type {{ key: string, shown: State, state: State } | null} */
  #drawn = null;
  #isOnScreen = false;
  #isCelebrationDue = false;
  #isRefreshDue = false;
  #isReporting = false;
  #retryTimer = 0;
  #host;
  #tasks;
  #stepper;
  #result;
  #notice;
  #toolbar;
  #odds;

  /**
   * @param {HTMLElement} host
   * @param {(request: Request) => Reply | Promise<Reply>} handle
   * @param {Record<string, Element>} art
   * @param {Words} words
   */
  constructor(host, handle, art, words) {
    this.#host = host;
    this.words = words;
    /** @type {Translate} */
    const tr = (text, fields) => this.words.tr(text, fields);
    /** @type {Send} */
    const send = (request, near) => this.#send(request, near);
    const focusCards = () => this.cursor.focus();
    const messages = this.#messages;

    const client = new GameClient({
      handle,
      clock: this.#clock,
      size: () => ({
        width: Math.max(this.#felt.offsetWidth, 1),
        height: Math.max(this.#felt.offsetHeight, 1),
      }),
      language: () => (this.words.isAsked ? this.words.language : undefined),
      firstGame: () => host.getAttribute("game") || null,
      onDraw: (reply) => this.#draw(reply),
      onRefusal: (error) => messages.say(error),
      onUnknownFirstGame: (game, error) => this.#reportUnknownGame(game, error),
      onSlow: (isSlow) => this.#showWaiting(isSlow),
      onChanged: (game) => this.otherTables.announce(game),
    });
    const tasks = new Tasks(client, (error) => this.report(error));
    const board = new Board(art);
    const isOneTap = () => host.hasAttribute("one-tap");
    const selection = new Selection({ client, board, messages, send, tr, isOneTap });
    const question = new Question({ tr, focusCards });
    const stepper = new Stepper({ client, tasks, board, messages, send, tr, focusCards });
    // The second click of a double click would deal another game, or count another hint.
    const once = (/** @type {() => unknown} */ task) => (/** @type {MouseEvent} */ event) =>
      event.detail > 1 || tasks.run(task);
    const commands = {
      newGame: once(() => this.#askForNewGame()),
      undo: () => tasks.run(() => this.press("undo")),
      redo: () => tasks.run(() => this.request({ do: "redo" })),
      hint: once(() => this.press("hint")),
      finish: once(() => this.press("finish")),
      review: once(() => this.press("review")),
      takeBack: once(() => this.press("takeBack")),
      solution: once(() => this.press("solution")),
    };
    this.#result = new DailyResult({ client, tasks, tr });
    const result = this.#result.root;
    const notice = new NoticePanel({ client, board, messages, commands, result, tr, focusCards });
    const toolbar = new Toolbar({
      commands,
      messages,
      figures: () => host.getAttribute("figures"),
    });

    this.client = client;
    this.board = board;
    this.selection = selection;
    /** @type {Cursor} */
    this.cursor = new Cursor({ board, selection, messages });
    /** @type {Coach} */
    this.coach = new Coach({
      client,
      tasks,
      board,
      selection,
      messages,
      notice,
      stepper,
      question,
      send,
      tr,
      emit: (name, detail) => this.#emit(name, detail),
      keepFocusInView: (card) => this.cursor.keepInView(this.#scroller, card),
      wantsSafeHints: () => host.hasAttribute("safe-hints"),
      showSearching: (isSearching) => this.root.classList.toggle("thinking", isSearching),
    });
    this.#odds = new LiveOdds({
      client,
      question,
      tr,
      isSwitchedOn: () => toolbar.shows("odds"),
      hasFocus: () => this.root.matches(":focus-within"),
      show: (odds) => toolbar.showOdds(odds),
    });
    this.#tasks = tasks;
    this.question = question;
    this.#stepper = stepper;
    this.#notice = notice;
    this.#toolbar = toolbar;

    listenForPointer({ board, selection, client, tasks });
    listenForKeys(host, {
      board,
      selection,
      tasks,
      cursor: this.cursor,
      buttonForKey: (key) => toolbar.buttonForKey(key),
      onEscape: () => this.#onEscape(),
    });
    this.#assemble();
  }

  /** Watch the window that holds the element, until the signal says that the element has left. */
  connect(/** @type {AbortSignal} */ signal) {
    const page = this.#host.ownerDocument;
    const view = page.defaultView ?? window;
    const resizes = new view.ResizeObserver(() => this.#fitToSize());
    const intersections = new view.IntersectionObserver((entries) => {
      this.#isOnScreen = Boolean(entries.at(-1)?.isIntersecting);
      this.#updateClock();
    });
    resizes.observe(this.#felt);
    intersections.observe(this.#felt);
    const ticks = setInterval(() => this.#tick(), TICK_MILLISECONDS);
    const reports = setInterval(() => {
      if (this.#clock.isCounting) this.#reportRegularly();
    }, REPORT_SECONDS * 1000);

    // The game may have been played elsewhere in the meantime.
    const catchUp = () => this.client.state && !page.hidden && this.refreshSoon();
    for (const name of ["focus", "online", "pageshow"])
      view.addEventListener(name, catchUp, { signal });
    view.addEventListener("pagehide", () => this.#updateClock(false), { signal });
    page.addEventListener("visibilitychange", () => this.#updateClock(), { signal });
    page.addEventListener("visibilitychange", catchUp, { signal });

    signal.addEventListener("abort", () => {
      resizes.disconnect();
      intersections.disconnect();
      clearInterval(ticks);
      clearInterval(reports);
      this.#isOnScreen = false;
      this.#updateClock();
      this.otherTables.leave();
    });
  }

  /**
   * Send any request, at any time.
   * @param {Asked} request
   * @returns {Promise<Reply>}
   */
  request(request) {
    if (request?.do === "new") return this.coach.newGame(request);
    if (!SEARCHES.includes(request?.do)) return this.client.enqueue(() => this.#send(request));
    return this.client.search(request, ({ error }) => error && this.#messages.say(error));
  }

  /**
   * Do what a player's press of a button does, which is to ask before an aid that may surprise.
   * @param {Button} button
   * @param {string} [game] For a review, another of the player's games.
   */
  async press(button, game) {
    if (!BUTTONS.includes(button)) return this.#refuse(`press takes one of ${BUTTONS.join(", ")}`);
    if (this.client.showsAnotherGame && !game) {
      const message = this.words.tr("This is only a replay, so the cards stay where they are.");
      this.#messages.say({ message });
      return this.#refuse(message);
    }
    const asksIn = button === "finish" || game ? "any" : "daily";
    return this.question.beforeAid(asksIn, (fields) => {
      if (button === "undo" || button === "restart") return this.request({ do: button, ...fields });
      return this.coach[button]({ ...fields, ...(game && { game }) });
    });
  }

  /** @returns {Promise<Reply>} */
  async #refuse(/** @type {string} */ message) {
    const state = this.client.state ?? (await this.request({ do: "state" })).state;
    return { ok: false, error: new BadRequest(message).toFailure(), state };
  }

  /** Ask for the state again, once, however often this is called meanwhile. */
  refreshSoon() {
    if (this.#isRefreshDue) return;
    this.#isRefreshDue = true;
    this.#tasks.enqueue(() => {
      this.#isRefreshDue = false;
      return this.client.refresh();
    });
  }

  /** Tell the player and the host of a failure. */
  report(/** @type {unknown} */ error) {
    const { tr } = this.words;
    this.#emit("error", { error });
    // A reader who has scrolled away from the table is not pulled back.
    const options = { reveals: this.#isOnScreen };
    if (error instanceof NoReply) {
      this.#messages.warn(tr("Lost touch with the game. Trying again…"), options);
      clearTimeout(this.#retryTimer);
      const retry = () => this.#host.isConnected && this.refreshSoon();
      this.#retryTimer = setTimeout(retry, RETRY_SECONDS * 1000);
    } else {
      this.#messages.warn(
        tr("This page has a fault. Your game is safe: reload to go on."),
        options,
      );
      reportError(error);
    }
  }

  #assemble() {
    const { message, alert, announcer } = this.#messages;
    const { heading, buttons } = this.#toolbar;
    this.#scroller.append(this.board.root, this.#notice.root);
    this.#scroller.addEventListener("scroll", () => this.#messages.place());
    // The notice covers the foot of the felt, so a card is in view only above it.
    this.board.beforeReveal = () => {
      this.#scroller.style.scrollPaddingBottom = `${this.#notice.coveredHeight}px`;
    };
    this.#felt.append(this.#scroller, message, this.question.root, alert, announcer);
    this.#felt.append(this.#keyHelp);
    this.root.append(heading, this.#felt, this.#stepper.root, buttons);
  }

  /** @type {Emit} */
  #emit(name, detail) {
    const options = { detail, bubbles: true, composed: true, cancelable: name === "new" };
    return this.#host.dispatchEvent(new CustomEvent(`scorpion-${name}`, options));
  }

  /** @type {Send} */
  async #send(request, near = []) {
    const reply = await this.client.send(request);
    if (reply.error?.type === "would-aid") return reply;
    if (reply.error) this.#messages.say(reply.error, near);
    else if (request.do === "pick") this.#messages.clear();
    else if (reply.spoken) this.#messages.announce(reply.spoken);
    return reply;
  }

  async #askForNewGame() {
    if (this.#emit("new", {}) && !this.coach.isDealing) await this.coach.newGame({ do: "new" });
  }

  /**
   * @param {string} game
   * @param {Failure} failure
   */
  #reportUnknownGame(game, { message }) {
    const error = new Error(`<scorpion-table game="${game}">: ${message}`);
    console.warn(error.message);
    this.#emit("error", { error });
  }

  #showWaiting(/** @type {boolean} */ isSlow) {
    const waiting = this.words.tr("Waiting for an answer…");
    const shown = this.#messages.alert.textContent;
    if (!shown || shown === waiting) this.#messages.warn(isSlow ? waiting : "");
  }

  #onEscape() {
    if (this.question.isOpen) return this.question.answer(false);
    this.#tasks.enqueue(() =>
      this.#stepper.isOpen ? this.#stepper.close() : this.selection.putBack(),
    );
  }

  /** This also runs after each drawing, because the size may have changed during the request. */
  #fitToSize() {
    const { offsetWidth: width, offsetHeight: height } = this.#felt;
    const drawn = this.client.drawnSize;
    if (drawn && width && height && (drawn.width !== width || drawn.height !== height))
      this.refreshSoon();
  }

  #onChangeElsewhere(/** @type {string | null} */ game) {
    const { state } = this.client;
    if (!state) return;
    const keepsItsGame = Boolean(this.#host.getAttribute("game"));
    if (game !== state.game && !keepsItsGame) this.client.followCurrentGame();
    this.refreshSoon();
  }

  /** Tell the clock whether the game is in view, and report the time when the game leaves it. */
  #updateClock(isPageShown = !this.#host.ownerDocument.hidden) {
    const wasCounting = this.#clock.isCounting;
    this.#clock.setInView(isPageShown && this.#isOnScreen && !this.client.showsAnotherGame);
    if (!wasCounting || this.#clock.isCounting) return;
    this.#clock.remember();
    // The next request carries the time again, so a report that fails needs no message.
    this.client.reportTime().catch(() => {});
  }

  async #reportRegularly() {
    if (this.#isReporting) return;
    this.#isReporting = true;
    await this.#tasks.run(async () => {
      const isOutdated = await this.client.reportTime();
      if (isOutdated) this.refreshSoon();
    });
    this.#isReporting = false;
  }

  #tick() {
    const seconds = this.#clock.seconds;
    if (this.client.state) this.#toolbar.showTime(this.client.showsAnotherGame ? null : seconds);
  }

  #draw(/** @type {Reply} */ { state, events = [] }) {
    const { client, board } = this;
    const messages = this.#messages;
    const before = this.#drawn;
    const shown = client.seen ?? state;
    const hasChanged = before?.key !== client.positionKey;
    const isSameGame = before !== null && gameKey(before.state) === gameKey(state);
    const hadFocus = this.root.matches(":focus-within");
    const hadCursor = board.root.matches(":focus-within");
    this.#drawn = { key: client.positionKey, shown, state };

    const hasOtherCards = before && cardCount(before.shown) !== cardCount(shown);
    if (!before || hasOtherCards || gameKey(before.shown) !== gameKey(shown)) board.clear();
    board.draw(shown);
    if (!isSameGame) {
      this.#notice.reset();
      this.question.answer(false);
    }
    this.#drawLabels();
    this.#toolbar.draw(shown, this.words, { isReplay: Boolean(client.seen) });
    this.#updateClock();
    this.#tick();
    if (!client.seen) this.#stepper.hide();
    const notice = this.#notice.draw(state);
    // The cards take the focus if the element that had it has gone.
    const focused = this.#host.shadowRoot?.activeElement ?? this.#host.ownerDocument.activeElement;
    const keepsFocus = this.root.matches(":focus-within") && focused?.clientWidth;
    this.cursor.afterDrawing(hasChanged, hadCursor || (hadFocus && !keepsFocus));
    if (hasChanged) {
      this.selection.hold(null);
      messages.clear();
    }
    messages.place();
    messages.warn("");
    const news = [...events, ...(notice ? [notice] : [])].map(({ spoken }) => spoken);
    if (before && !isSameGame) news.unshift(this.#arrivalWords(state));
    if (news.length) messages.announce(...news);

    const hasWon = this.#wins.note(state) && isSameGame;
    this.#celebrateIfDue(hasWon, state);
    this.#tasks.run(() => this.#odds.update());
    this.#tasks.run(() => this.#result.draw(state));
    if (hasChanged) this.#emit("change", { state, shown });
    if (events.length) this.#emit("move", { events, state });
    if (hasWon) this.#emit("win", { state });
    if (before && !isSameGame) this.#tasks.run(() => this.#reportIfFinished(before.state));
    this.#fitToSize();
  }

  #arrivalWords(/** @type {State} */ state) {
    const fields = { game: state.rules.title, deal: dealName(state, this.words) };
    return this.words.tr("Now on the table: {game}, {deal}", fields);
  }

  /** A store finishes a game that is left with a plain ending, and that is a win too. */
  async #reportIfFinished(/** @type {State} */ { game, can_finish: canFinish }) {
    if (!game || !canFinish) return;
    const { ok, state } = await this.client.query({ do: "look", game });
    if (ok && this.#wins.note(state)) this.#emit("win", { state });
  }

  /**
   * The celebration waits until the moves of Finish have been shown.
   * @param {boolean} hasWon
   * @param {State} state
   */
  #celebrateIfDue(hasWon, state) {
    this.#isCelebrationDue = hasWon || (this.#isCelebrationDue && state.status === "won");
    if (!this.#isCelebrationDue || this.client.seen) return;
    this.#isCelebrationDue = false;
    celebrate(this.#felt);
  }

  #drawLabels() {
    const { tr, language } = this.words;
    this.root.lang = language;
    this.root.setAttribute("aria-busy", "false");
    this.board.root.setAttribute("aria-label", tr("The table"));
    this.question.draw();
    write(
      this.#keyHelp,
      tr("Arrow keys go from card to card. Enter picks cards up and puts them down."),
    );
  }
}

/** A table is drawn without cards when the store could not load a game. */
function cardCount(/** @type {State} */ { places, cleared }) {
  const onTable = places.flatMap(({ cards }) => cards);
  return onTable.length + cleared.flatMap(({ ids }) => ids).length;
}
