// The line to a session or a store, and the game that it last showed.

/** @import { Reply, Request, Size, State } from "./protocol.js" */

/** These can take seconds, so no move waits for them. */
export const SEARCHES = "hint odds finish verdict take_back solution review new".split(" ");
// These mean nothing on another position than the one that the player saw.
const VERSIONED = "move pick undo redo restart go_to hint finish take_back review solution";
// These bring the table back from a replay.
const ON_THE_GAME = "state move pick undo redo restart go_to load resume delete";
const PATIENCE_SECONDS = 30;

/** No reply came. The request may or may not have been carried out. */
export class NoReply extends Error {}

/**
 * @param {string} endpoint
 * @param {Request} request
 * @returns {Promise<Reply>}
 */
export async function post(endpoint, request) {
  const isSlow = SEARCHES.includes(request.do) || request.do === "import";
  const response = await fetch(endpoint, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(request),
    signal: isSlow ? null : AbortSignal.timeout(PATIENCE_SECONDS * 1000),
  });
  const reply = await response.json().catch(() => null);
  if (!reply?.state)
    throw new Error(`${endpoint}: no game in the answer, status ${response.status}`);
  return reply;
}

/**
 * @typedef {object} Ends
 * @property {(request: Request) => Reply | Promise<Reply>} handle
 * @property {() => Size} size
 * @property {() => string | undefined} language
 * @property {(reply: Reply) => void} show Called whenever there is a table to draw.
 */

export class Line {
  /** @type {State | null} */
  state = null;
  /**
   * An earlier position or a replay, while the table shows that instead.
   * @type {State | null}
   */
  seen = null;
  /** @type {Request | null} */
  #looking = null;
  /** @type {Promise<unknown>} */
  #turns = Promise.resolve();
  #ends;

  /** @param {Ends} ends */
  constructor(ends) {
    this.#ends = ends;
  }

  get shown() {
    return this.seen ?? this.state;
  }

  /** It differs after every change, so that an answer about an earlier table can be dropped. */
  get mark() {
    return `${this.state?.game} ${this.state?.version} ${JSON.stringify(this.#looking)}`;
  }

  /**
   * Run a task once those before it are done. Input goes through here, so none is lost.
   * @template Result
   * @param {() => Result | Promise<Result>} task
   */
  inTurn(task) {
    const done = this.#turns.then(task);
    this.#turns = done.catch(() => {});
    return done;
  }

  /**
   * Make a request, and show its reply. Call it only within a turn.
   * @param {Request} request
   */
  async send(request) {
    const reply = await this.#exchange({ ...this.#about(request), size: this.#ends.size() });
    const isOnTheGame = ON_THE_GAME.split(" ").includes(request.do);
    const hasChanged = reply.state.version !== this.state?.version;
    const isOfAnother = request.game && this.state && request.game !== this.state.game;
    if (isOfAnother && !isOnTheGame) {
      if (!reply.seen || !this.state) return reply;
      [this.seen, this.#looking] = [reply.seen, request];
      this.#ends.show({ ok: true, state: this.state });
      return reply;
    }
    if (reply.seen) [this.seen, this.#looking] = [reply.seen, request];
    else if (isOnTheGame || hasChanged) this.seen = this.#looking = null;
    this.state = reply.state;
    this.#ends.show(reply);
    return reply;
  }

  /** Draw again what is shown, as the server has it now. Call it only within a turn. */
  refresh() {
    return this.send(this.#looking ?? { do: "state" });
  }

  /**
   * Make a request that may search. Its reply is never drawn: the table may have moved on, or
   * changed its size.
   * @param {Request} request
   * @param {(reply: Reply) => unknown} [use] Called in a turn, unless the table has moved on.
   */
  async search(request, use) {
    const { whole, mark } = await this.inTurn(() => ({
      whole: this.#about(request),
      mark: this.mark,
    }));
    const reply = await this.#exchange(whole);
    await this.inTurn(async () => {
      if (mark === this.mark) await use?.(reply);
      const { version, unaided, hints } = reply.state;
      const { state } = this;
      const isSame = state?.unaided === unaided && state.hints === hints;
      if (!state || version !== state.version || !isSame) await this.refresh();
    });
    return reply;
  }

  forget() {
    this.state = this.seen = this.#looking = null;
  }

  /**
   * @param {Request} request
   * @returns {Request}
   */
  #about(request) {
    const [{ state }, language] = [this, this.#ends.language()];
    const isVersioned = state && !request.game && VERSIONED.split(" ").includes(request.do);
    return {
      ...(state?.game && { game: state.game }),
      ...(isVersioned && { version: state.version }),
      ...(language && { language }),
      ...request,
    };
  }

  /** @param {Request} request */
  async #exchange(request) {
    try {
      return await this.#ends.handle(request);
    } catch (cause) {
      throw new NoReply(String(cause), { cause });
    }
  }
}
