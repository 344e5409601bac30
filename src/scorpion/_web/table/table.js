// Puts the element's parts together. It holds no rule of the game: all that is asked of the library.

/** @import { NewRequest, Reply, Request, State } from "./protocol.js" */
/** @import { Words } from "./words.js" */

import { Board } from "./board.js";
import { Coach } from "./coach.js";
import { element, write } from "./dom.js";
import { Hand } from "./selection.js";
import { Keyboard } from "./keyboard.js";
import { Line, NoReply, SEARCHES } from "./line.js";
import { celebrate, NoticePanel } from "./notice.js";
import { followPointer } from "./pointer.js";
import { Stepper } from "./stepper.js";
import { Toolbar } from "./toolbar.js";
import { Voice } from "./messages.js";

const RETRY_SECONDS = 3;

export class Table {
  root = element("div", { class: "frame", "aria-busy": "true" });
  voice = new Voice();
  #felt = element("div", { class: "felt" });
  #keys = element("p", { id: "keys", class: "unseen" });
  /** @type {{ mark: string, shown: State, state: State } | null} */
  #drawn = null;
  #isOwedCelebration = false;
  #isRefreshDue = false;
  #retry = 0;

  /**
   * @param {HTMLElement} host
   * @param {(request: Request) => Reply | Promise<Reply>} handle
   * @param {Record<string, Element>} art
   * @param {Words} words
   */
  constructor(host, handle, art, words) {
    this.host = host;
    this.words = words;
    this.line = new Line({
      handle,
      size: () => ({
        width: Math.max(this.#felt.offsetWidth, 1),
        height: Math.max(this.#felt.offsetHeight, 1),
      }),
      language: () => (this.words.isAsked ? this.words.language : undefined),
      show: (reply) => this.#show(reply),
    });
    this.board = new Board(art);
    this.hand = new Hand(this);
    this.coach = new Coach(this);
    this.toolbar = new Toolbar(this);
    this.notice = new NoticePanel(this);
    this.stepper = new Stepper(this);
    this.keyboard = new Keyboard(this);
    followPointer(this);

    const { message, alert, announcer } = this.voice;
    const scroller = element("div", { class: "scroller" }, this.board.root, this.notice.root);
    scroller.addEventListener("scroll", () => this.voice.place());
    this.#felt.append(scroller, message, alert, announcer, this.#keys);
    this.root.append(this.toolbar.heading, this.#felt, this.stepper.root, this.toolbar.buttons);
    new ResizeObserver(() => this.#onResize()).observe(this.#felt);
  }

  isSet(/** @type {string} */ attribute) {
    return this.host.hasAttribute(attribute);
  }

  /**
   * Raise a DOM event. It gives false if the host prevents the default.
   * @param {string} name
   * @param {object} detail
   */
  tell(name, detail) {
    const options = { detail, bubbles: true, composed: true, cancelable: name === "new" };
    return this.host.dispatchEvent(new CustomEvent(`scorpion-${name}`, options));
  }

  /** Do what the player asked for. Nobody waits for it, so any failure is told to the player. */
  async run(/** @type {() => unknown} */ task) {
    try {
      await task();
    } catch (error) {
      this.report(error);
    }
  }

  /** As `run`, in the line's next turn. */
  act(/** @type {() => unknown} */ task) {
    return this.run(() => this.line.inTurn(task));
  }

  /**
   * Send a request, and show any refusal. Call it only within a turn.
   * @param {Request} request
   * @param {Element[]} near The cards that a refusal would be about.
   */
  async send(request, near = []) {
    const reply = await this.line.send(request);
    if (reply.error) this.refuse(reply, near);
    else if (request.do === "pick") this.voice.say({ message: "" });
    else if (request.do === "undo") this.voice.announce(this.words.tr("Move undone"));
    return reply;
  }

  /**
   * @param {Reply} reply
   * @param {Element[]} near
   */
  refuse({ error }, near = []) {
    if (error) this.voice.say(error, near);
  }

  /**
   * Any request, at any time.
   * @param {Request} request
   * @returns {Promise<Reply>}
   */
  request(request) {
    if (request.do === "new") return this.#deal(request);
    if (SEARCHES.includes(request.do))
      return this.line.search(request, (reply) => this.refuse(reply));
    return this.line.inTurn(() => this.send(request));
  }

  async askForNewGame() {
    if (this.tell("new", {})) await this.#deal({ do: "new" });
  }

  #deal(/** @type {NewRequest} */ request) {
    return this.coach.ponder(request, ({ state: { game } }) =>
      this.line.send({ do: "state", ...(game && { game }) }),
    );
  }

  /** Ask for the table again, once, however often this is called meanwhile. */
  refreshSoon() {
    if (this.#isRefreshDue) return;
    this.#isRefreshDue = true;
    this.act(() => {
      this.#isRefreshDue = false;
      return this.line.refresh();
    });
  }

  report(/** @type {unknown} */ error) {
    const { tr } = this.words;
    this.tell("error", { error });
    if (error instanceof NoReply) {
      write(this.voice.alert, tr("Lost touch with the game. Trying again…"));
      clearTimeout(this.#retry);
      const tryAgain = () => this.host.isConnected && this.refreshSoon();
      this.#retry = setTimeout(tryAgain, RETRY_SECONDS * 1000);
    } else {
      write(this.voice.alert, tr("This page has a fault. Your game is safe: reload to go on."));
      reportError(error);
    }
  }

  #onResize() {
    const [layout, { offsetWidth, offsetHeight }] = [this.line.shown?.layout, this.#felt];
    const isFirstOnItsWay = !layout && !this.voice.alert.textContent;
    if (offsetWidth && offsetHeight && !isFirstOnItsWay) this.refreshSoon();
  }

  #show(/** @type {Reply} */ { state, events = [] }) {
    const { line, board, voice } = this;
    const [before, shown] = [this.#drawn, line.seen ?? state];
    const hasChanged = before?.mark !== line.mark;
    const isAnotherDeal = !before || !isSameDeal(before.shown, shown);
    const isSameGame = before && isSameDeal(before.state, state);
    const hadFocus = this.root.matches(":focus-within");
    const hadCursor = board.root.matches(":focus-within");
    this.#drawn = { mark: line.mark, shown, state };

    if (isAnotherDeal) board.clear();
    if (!isSameGame) this.notice.reset();
    board.draw(shown);
    this.#label();
    this.toolbar.draw(shown);
    if (!line.seen) this.stepper.hide();
    const notice = this.notice.draw(state);
    // Whatever had the focus may have gone, and the cards then take it.
    const focused = this.host.shadowRoot?.activeElement ?? document.activeElement;
    const hasLostFocus = hadFocus && !(this.root.matches(":focus-within") && focused?.clientWidth);
    this.keyboard.afterDrawing(hasChanged, hadCursor || hasLostFocus);
    if (hasChanged) {
      this.hand.hold(null);
      voice.hush();
    }
    voice.place();
    write(voice.alert, "");
    const news = [...events, ...(notice ? [notice] : [])].map(({ spoken }) => spoken);
    if (news.length) voice.announce(...news);

    const hasWon = isSameGame && before.state.status !== "won" && state.status === "won";
    this.#isOwedCelebration = hasWon || (this.#isOwedCelebration && state.status === "won");
    if (this.#isOwedCelebration && !line.seen) {
      this.#isOwedCelebration = false;
      celebrate(this.#felt);
    }
    this.run(() => this.coach.keepOddsTrue());
    if (hasChanged) this.tell("change", { state, shown });
    if (events.length) this.tell("move", { events, state });
    if (hasWon) this.tell("win", { state });
  }

  #label() {
    const { tr, language } = this.words;
    const { root } = this.board;
    this.root.lang = language;
    this.root.setAttribute("aria-busy", "false");
    root.setAttribute("aria-label", tr("The table"));
    root.classList.toggle("scrolls", root.offsetHeight > this.#felt.offsetHeight + 1);
    write(
      this.#keys,
      tr("Arrow keys go from card to card. Enter picks cards up and puts them down."),
    );
  }
}

/**
 * @param {State} one
 * @param {State} other
 */
function isSameDeal(one, other) {
  const facts = (/** @type {State} */ { game, rules, number, kind }) =>
    game ?? [rules.name, number, kind].join();
  return facts(one) === facts(other);
}
