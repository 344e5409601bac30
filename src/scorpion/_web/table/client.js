// The client of a session or a store. It queues requests and remembers the last state.

/** @import { PlayClock } from "./clock.js" */
/** @import { Failure, Reply, Request, Size, State } from "./protocol.js" */

import { BadRequest, checkRequest, reasonIn } from "./bad-requests.js";
import { isAnotherGame } from "./states.js";

/** These commands can take seconds, so no move waits for them. */
export const SEARCHES = "hint odds finish verdict take_back solution review new".split(" ");
// These commands make sense only in the position that the player saw.
const VERSIONED = "move pick undo redo restart go_to hint finish take_back review solution".split(
  " ",
);
// These commands put their game on the table, and so end a replay.
const SHOW_THEIR_GAME = "state move pick undo redo restart go_to load resume".split(" ");
// A store answers these commands with an unsaved deal if the player has no game.
const NEED_NO_GAME = "games statistics leaderboard calendar delete".split(" ");
const BAD_REQUEST_STATUSES = [400, 413, 422];
const TIMEOUT_SECONDS = 30;
const SLOW_SECONDS = 2;

/**
 * A request, and the games in which the player must agree before it gives aid.
 * @typedef {Request & { asksIn?: "daily" | "any" }} Asked
 */

/** No reply came. The request may or may not have been carried out. */
export class NoReply extends Error {}

/**
 * @param {string} endpoint
 * @param {Request} request
 * @param {(headers: Headers) => void} [onHeaders] Called if the answer is a reply.
 * @returns {Promise<Reply>}
 */
export async function post(endpoint, request, onHeaders) {
  const isSlow = SEARCHES.includes(request.do) || request.do === "import";
  const response = await fetch(endpoint, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(request),
    signal: isSlow ? null : AbortSignal.timeout(TIMEOUT_SECONDS * 1000),
    // The last report of the time played must outlive the page.
    keepalive: request.do === "state" && !request.size,
  });
  const reply = await response.json().catch(() => null);
  if (reply?.state) {
    onHeaders?.(response.headers);
    return reply;
  }
  if (BAD_REQUEST_STATUSES.includes(response.status))
    throw new BadRequest(reasonIn(reply?.detail) || `status ${response.status}`);
  throw new Error(`${endpoint}: no game in the answer, status ${response.status}`);
}

/**
 * @typedef {object} ClientOptions
 * @property {(request: Request) => Reply | Promise<Reply>} handle
 * @property {PlayClock} clock
 * @property {() => Size} size
 * @property {() => string | undefined} language
 * @property {() => string | null} firstGame The id of the game to open with.
 * @property {(reply: Reply) => void} onDraw Called whenever there is a position to draw.
 * @property {(error: Failure) => void} onRefusal
 * @property {(game: string, error: Failure) => void} onUnknownFirstGame
 * @property {(isSlow: boolean) => void} onSlow Called when a reply is overdue, and when none is.
 * @property {(game: string | null) => void} onChanged Called when a request has changed a game.
 */

export class GameClient {
  /** @type {State | null} */
  state = null;
  /**
   * An earlier position or a replay, while the table shows that in place of the game.
   * @type {State | null}
   */
  seen = null;
  /**
   * The size that the last drawing was laid out for.
   * @type {Size | null}
   */
  drawnSize = null;
  #overdue = 0;
  /** @type {Request | null} */
  #lookRequest = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** Whether the next request for the state should ask for the player's current game. */
  #wantsCurrentGame = false;
  #options;

  /** @param {ClientOptions} options */
  constructor(options) {
    this.#options = options;
  }

  get shown() {
    return this.seen ?? this.state;
  }

  /** This differs after every change, so that an answer about an earlier position can be dropped. */
  get positionKey() {
    return `${this.state?.game} ${this.state?.version} ${JSON.stringify(this.#lookRequest)}`;
  }

  /** Whether the table shows a replay of some game other than the one being played. */
  get showsAnotherGame() {
    const { seen, state } = this;
    return Boolean(seen && isAnotherGame(seen, state));
  }

  /**
   * Run a task after the earlier ones. All input is queued, so none is lost.
   * @template Result
   * @param {() => Result | Promise<Result>} task
   */
  enqueue(task) {
    const done = this.#queue.then(task);
    this.#queue = done.catch(() => {});
    return done;
  }

  /**
   * Send a request and draw its reply. Call this only from a queued task.
   * @param {Asked} request
   * @returns {Promise<Reply>}
   */
  async send(request) {
    const command = request?.do;
    const showsItsGame = SHOW_THEIR_GAME.includes(command);
    const isForAnother = this.#namesAnotherGame(request);
    // This request may leave the game, and it carries no time for that game.
    if (isForAnother && showsItsGame && this.state?.clock_running) await this.reportTime();
    const firstGame = !this.state && !request?.game && this.#options.firstGame();
    const size = this.#options.size();
    const reply = await this.#exchange(request, size);
    const { state, error } = reply;

    if (command === "delete" && reply.ok) {
      this.forget();
      await this.send({ do: "state", game: null });
    } else if (error?.type === "storage" && !state.game) {
      if (!this.state) this.#accept({ ...reply, state: withoutCards(state) }, request, size);
    } else if (isForAnother && !(showsItsGame && reply.ok)) {
      if (reply.seen && this.state) this.#accept({ ...reply, state: this.state }, request, size);
    } else if (state.game || !NEED_NO_GAME.includes(command)) {
      this.#accept(reply, request, size);
    }

    const isGameRefused = error?.type === "no-such-game" || command === "state";
    if (error && firstGame && isGameRefused) this.#options.onUnknownFirstGame(firstGame, error);
    return reply;
  }

  /** Draw what is shown again, as the server has it now. Call this only from a queued task. */
  async refresh() {
    const reply = await this.send(this.#lookRequest ?? { do: "state" });
    if (reply.error) this.#options.onRefusal(reply.error);
    return reply;
  }

  /**
   * Send a request that may search. Its reply is never drawn, because the position or the table's
   * size may have changed by then.
   * @param {Request} request
   * @param {(reply: Reply) => unknown} [use] This is queued, unless the position has changed.
   */
  async search(request, use) {
    // The promise is wrapped, so that the queue does not wait for it.
    const { pending, key } = await this.enqueue(() => ({
      pending: this.#exchange(request),
      key: this.positionKey,
    }));
    const reply = await pending;
    await this.enqueue(async () => {
      if (key === this.positionKey) await use?.(reply);
      if (!this.#namesAnotherGame(request) && this.#differsFrom(reply.state)) await this.refresh();
    });
    return reply;
  }

  /**
   * Send a request that changes nothing, without waiting for the queue or drawing the reply.
   * @param {Request} request
   */
  query(request) {
    return this.#exchange(request);
  }

  /** Report the time played. Return whether the server's game differs from the one on the table. */
  async reportTime() {
    const { ok, state } = await this.query({ do: "state" });
    return ok && (this.#differsFrom(state) || state.clock_running !== this.state?.clock_running);
  }

  /** Switch to the player's current game at the next refresh, or when the replay ends. */
  followCurrentGame() {
    this.#wantsCurrentGame = true;
  }

  forget() {
    this.state = null;
    this.#stopLooking();
    this.#options.clock.reset();
  }

  #stopLooking() {
    this.seen = null;
    this.#lookRequest = null;
  }

  /**
   * @param {Reply} reply
   * @param {Request} request
   * @param {Size} size
   */
  #accept(reply, request, size) {
    const hasChanged = reply.state.version !== this.state?.version;
    if (reply.seen) {
      this.seen = reply.seen;
      this.#lookRequest = request;
    } else if (hasChanged || SHOW_THEIR_GAME.includes(request?.do)) {
      this.#stopLooking();
    }
    if (reply.state.game !== this.state?.game) this.#wantsCurrentGame = false;
    this.state = reply.state;
    if (reply.seen || !this.seen) this.drawnSize = size;
    this.#options.clock.follow(reply.state);
    this.#options.onDraw(reply);
  }

  #namesAnotherGame(/** @type {Request} */ request) {
    return Boolean(request?.game && this.state && request.game !== this.state.game);
  }

  #differsFrom(/** @type {State} */ { version, unaided, hints }) {
    const { state } = this;
    return state?.version !== version || state.unaided !== unaided || state.hints !== hints;
  }

  /**
   * Add the fields that the table knows to a request.
   * @param {Asked} request
   * @param {Size} [size]
   * @returns {Request}
   */
  #complete(request, size) {
    const { state } = this;
    const { clock, language, firstGame } = this.#options;
    const asksForCurrent = this.#wantsCurrentGame && request.do === "state" && size;
    if (asksForCurrent) this.#wantsCurrentGame = false;
    const usualGame = state ? state.game : firstGame();
    const { game = asksForCurrent ? null : usualGame, asksIn, ...fields } = request;
    const isOwnGame = Boolean(state) && game === state?.game;
    const isVersioned = state && !request.game && VERSIONED.includes(request.do);
    if (request.do === "pause" && isOwnGame) clock.pause();
    // A report would restart a clock that the host has paused.
    const reportsTime = !(isOwnGame && clock.isPaused) || request.do === "pause";
    const mayBeDaily = !isOwnGame || state?.kind === "daily";
    return {
      ...((asksIn === "any" || (asksIn && mayBeDaily)) && { stay_unaided: true }),
      ...(game && { game }),
      ...(isVersioned && { version: state.version }),
      ...(language() && { language: language() }),
      ...(reportsTime && { played_seconds: isOwnGame ? clock.seconds : 0 }),
      ...fields,
      ...(size && { size }),
    };
  }

  /**
   * @param {Request} request
   * @param {Size} [size]
   * @returns {Promise<Reply>}
   */
  async #exchange(request, size) {
    const reply = await this.#ask(request, size).catch(async (error) => {
      if (!(error instanceof BadRequest)) throw error;
      // The server sent no state with its refusal, but every reply has one.
      const { state } = await this.#ask({ do: "state" }, size).catch((cause) => {
        throw cause instanceof BadRequest ? new NoReply(String(cause), { cause }) : cause;
      });
      return { ok: false, error: error.toFailure(), state };
    });
    if (!reply.ok) return reply;
    const startsGame = ["new", "load", "resume", "delete"].includes(request.do);
    // Without an id, nothing else tells a new game from an old one of the same deal.
    if (startsGame && !reply.state.game) this.#options.clock.reset();
    const mayChange = request.do !== "state" && !this.#namesAnotherGame(request);
    if (startsGame || (mayChange && this.state && this.#differsFrom(reply.state)))
      this.#options.onChanged(reply.state.game);
    return reply;
  }

  /**
   * @param {Request} request
   * @param {Size} [size]
   * @returns {Promise<Reply>}
   */
  async #ask(request, size) {
    const { handle, clock } = this.#options;
    checkRequest(request);
    const endWait = this.#watchWait(request);
    try {
      const reply = await handle(this.#complete(request, size));
      // A host's function may hand on the body of FastAPI's refusal.
      const reason = reply?.state ? "" : reasonIn(Reflect.get(Object(reply), "detail"));
      if (reason) throw new BadRequest(reason);
      if (!reply?.state) throw new Error("no game in the answer");
      clock.setConnected(true);
      return reply;
    } catch (cause) {
      if (cause instanceof BadRequest) throw cause;
      clock.setConnected(false);
      throw new NoReply(String(cause), { cause });
    } finally {
      endWait();
    }
  }

  /** Report a reply that is overdue. Return the function to call when the wait ends. */
  #watchWait(/** @type {Request} */ request) {
    let isOverdue = false;
    const count = (/** @type {number} */ change) => {
      isOverdue = true;
      this.#overdue += change;
      this.#options.onSlow(this.#overdue > 0);
    };
    const timer = SEARCHES.includes(request.do) ? 0 : setTimeout(count, SLOW_SECONDS * 1000, 1);
    return () => (isOverdue ? count(-1) : clearTimeout(timer));
  }
}

/**
 * Return an empty table, so that the buttons work although the store could not load a game.
 * @param {State} state
 * @returns {State}
 */
function withoutCards(state) {
  const places = state.places.map((pile) => ({ ...pile, cards: [], spoken: pile.name }));
  return { ...state, places, moves: [], notice: null, marks: [] };
}
