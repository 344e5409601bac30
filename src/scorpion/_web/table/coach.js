// The requests that make the library search, and the replays that open the stepper.

/** @import { Board } from "./board.js" */
/** @import { Asked, GameClient } from "./client.js" */
/** @import { Messages } from "./messages.js" */
/** @import { NoticePanel } from "./notice.js" */
/** @import { NewRequest, Reply, Review } from "./protocol.js" */
/** @import { Question } from "./question.js" */
/** @import { Selection } from "./selection.js" */
/** @import { Sequence, Stepper } from "./stepper.js" */
/** @import { Emit, Send } from "./table.js" */
/** @import { Tasks } from "./tasks.js" */
/** @import { Translate } from "./words.js" */

import { isCalm } from "./dom.js";

const FINISH_MILLISECONDS = 110;

/** @typedef {Pick<Asked, "asksIn" | "game">} Fields What a command adds to its request. */

/**
 * @typedef {object} Parts
 * @property {GameClient} client
 * @property {Tasks} tasks
 * @property {Board} board
 * @property {Selection} selection
 * @property {Messages} messages
 * @property {NoticePanel} notice
 * @property {Stepper} stepper
 * @property {Question} question
 * @property {Send} send
 * @property {Emit} emit
 * @property {Translate} tr
 * @property {() => boolean} wantsSafeHints
 * @property {(card: Element | undefined) => void} keepFocusInView
 * @property {(isSearching: boolean) => void} showSearching
 */

export class Coach {
  #parts;
  #searchCount = 0;
  /**
   * The latest request for a deal, until it is answered or cancelled.
   * @type {object | null}
   */
  #wantedDeal = null;

  constructor(/** @type {Parts} */ parts) {
    this.#parts = parts;
  }

  get isDealing() {
    return this.#wantedDeal !== null;
  }

  /**
   * @param {NewRequest} request
   * @param {AbortSignal} [signal] Cancels the deal.
   */
  async newGame(request, signal) {
    const { client } = this.#parts;
    const deal = {};
    const isWanted = () => this.#wantedDeal === deal && !signal?.aborted;
    this.#wantedDeal = deal;
    try {
      const won = request.deal === "daily" && (await this.#wonDaily(request));
      if (won && isWanted()) return await this.replayGame(won);
      const reply = await this.#search(
        request,
        ({ state: { game } }) => (isWanted() || !game) && client.send({ do: "state", game }),
      );
      // The store has made a late deal the current game, which would abandon the one on the table.
      await client.enqueue(async () => {
        const game = client.state?.game;
        if (reply.ok && game && game !== reply.state.game) await client.query({ do: "resume" });
      });
      return reply;
    } finally {
      if (this.#wantedDeal === deal) this.#wantedDeal = null;
    }
  }

  /** Return the id of that day's game if it is won. Dealing it would leave the game under way. */
  async #wonDaily(/** @type {NewRequest} */ { rules, date }) {
    const { client } = this.#parts;
    const { calendar } = await client.enqueue(() => client.query({ do: "calendar", rules, date }));
    const day = calendar?.days.find((each) => each.date === (date ?? calendar.today));
    return day?.result ? day.game : null;
  }

  /**
   * @param {Fields} fields
   * @param {boolean} safe
   */
  hint(fields, safe = this.#parts.wantsSafeHints() && Boolean(this.#parts.client.state?.peeking)) {
    const { selection, board, messages, notice, keepFocusInView } = this.#parts;
    return this.#search({ do: "hint", safe, ...fields }, ({ hint }) => {
      if (!hint) return;
      selection.hold(null);
      selection.suggest(hint.move);
      if (hint.reason === "cannot-win") return notice.showLoss(hint);
      const cards = hint.move ? board.held(hint.move) : [];
      const targets = hint.move?.to ? [board.at(board.pile(hint.move.to))] : [];
      // The target comes last, so it is the one in view if both do not fit.
      const revealed = [...cards.slice(0, 1), ...targets];
      board.reveal(revealed).then(() => keepFocusInView(revealed.at(-1)));
      messages.say(hint, [...cards, ...targets]);
    });
  }

  verdict() {
    const { notice, messages } = this.#parts;
    return this.#search({ do: "verdict" }, ({ verdict, message = "", spoken = "" }) => {
      if (verdict === "unwinnable") notice.showLoss({ message, spoken });
      else messages.say({ message, spoken });
    });
  }

  takeBack(/** @type {Fields} */ fields) {
    const { client, messages } = this.#parts;
    return this.#search({ do: "take_back", ...fields }, async ({ message = "", spoken }) => {
      await client.refresh();
      messages.say({ message, spoken });
    });
  }

  /** The server wins the game at once. The table then shows the moves one by one. */
  finish(/** @type {Fields} */ fields) {
    const { messages, emit, tr } = this.#parts;
    return this.#search({ do: "finish", ...fields }, async ({ played = [], state }) => {
      if (!played.length) return messages.say({ message: tr("No sure win was found from here.") });
      emit("move", { events: [], played, state });
      await this.#animate(isCalm() ? state.ply : state.ply - played.length + 1, state.ply);
    });
  }

  async review(/** @type {Fields} */ { asksIn, ...named }) {
    const { client, stepper, tasks } = this.#parts;
    await client.enqueue(async () => client.state ?? (await client.refresh()));
    return this.#search({ do: "review", asksIn, ...named }, async (reply) => {
      const { message, moves, losing_ply: losingPly } = /** @type {Review} */ (reply.review);
      /** @type {Sequence} */
      const sequence = {
        summary: message,
        steps: moves,
        look: (ply) => ({ do: "look", ply, ...named }),
        hasChart: true,
      };
      await stepper.open(sequence, losingPly ?? 0);
      tasks.run(() => this.#drawChart(sequence, reply.state.game));
    });
  }

  solution(/** @type {Fields} */ fields) {
    const { stepper, messages } = this.#parts;
    return this.#search({ do: "solution", ...fields }, ({ solution, message = "", spoken }) => {
      if (!solution) return messages.say({ message, spoken });
      const moves = solution.moves.map(({ move }) => move);
      return stepper.open({
        summary: message,
        steps: solution.moves,
        // biome-ignore lint/suspicious/noThenProperty: It is the protocol's name, and no function.
        look: (step) => ({ do: "look", ply: solution.ply, then: moves.slice(0, step) }),
      });
    });
  }

  replay(/** @type {string} */ code) {
    const { client, send, tr } = this.#parts;
    const summary = tr("A shared game. Step through it, or play on from any point.");
    return this.#openReplay({ code }, summary, (ply) =>
      client.enqueue(() => send({ do: "load", code, ply, resume: true })),
    );
  }

  replayGame(/** @type {string} */ game) {
    const summary = this.#parts.tr(
      "One of your games. Step through it, or play on from any point.",
    );
    return this.#openReplay({ game }, summary, (ply) => this.#playOnIn(game, ply));
  }

  /**
   * Continue one of the player's games. If the game is won, the store makes a practice copy.
   * @param {string} game
   * @param {number} ply
   */
  async #playOnIn(game, ply) {
    const { client, question, stepper, send, tr } = this.#parts;
    const { sequence } = stepper;
    const { state, seen } = await client.enqueue(() => client.query({ do: "look", game }));
    const wording = () => ({
      text: tr(
        "Go back in this game? It will count as aided, and your next move replaces the later ones.",
      ),
      accept: tr("Go back"),
      decline: tr("Cancel"),
    });
    const losesMoves = ply < state.ply && seen?.status !== "won";
    if (losesMoves && !(await question.ask(wording, { takesFocus: true }))) return;
    /** @type {Asked} */
    const request = ply === state.ply ? { do: "resume", game } : { do: "go_to", game, ply };
    const version = state.version;
    await client.enqueue(async () => {
      if (stepper.sequence === sequence) await send({ ...request, version });
    });
  }

  /**
   * @param {{ code: string } | { game: string }} source
   * @param {string} summary
   * @param {Sequence["playOn"]} playOn
   */
  #openReplay(source, summary, playOn) {
    const { client, stepper, send } = this.#parts;
    return client.enqueue(async () => {
      await stepper.close();
      // The stepper needs a game to come back to.
      if (!client.state && "game" in source) await client.refresh();
      const reply = await send({ do: "look", ...source });
      if (!reply.seen) return reply;
      await stepper.open({
        summary,
        steps: Array.from({ length: reply.seen.ply }, () => ({})),
        look: (ply) => ({ do: "look", ply, ...source }),
        playOn,
      });
      return reply;
    });
  }

  /**
   * Search, and show meanwhile that the table is busy.
   * @param {Asked} request
   * @param {(reply: Reply) => unknown} use This is queued on success, unless it is too late.
   */
  async #search(request, use) {
    const { client, stepper, messages, showSearching, tr } = this.#parts;
    const message = tr("Thinking…");
    await client.enqueue(() => stepper.close());
    messages.say({ message, spoken: "" });
    this.#searchCount += 1;
    showSearching(true);
    try {
      return await client.search(request, async (reply) => {
        messages.clear();
        if (!reply.error) return use(reply);
        if (reply.error.type === "would-aid") return;
        await client.refresh();
        messages.say(reply.error);
      });
    } finally {
      this.#searchCount -= 1;
      showSearching(this.#searchCount > 0);
      if (!this.#searchCount && messages.message.textContent === message) messages.clear();
    }
  }

  /**
   * @param {number} ply
   * @param {number} last
   */
  async #animate(ply, last) {
    const { client, tasks } = this.#parts;
    await client.send(ply < last ? { do: "look", ply } : { do: "state" });
    const key = client.positionKey;
    const showNext = () => key === client.positionKey && this.#animate(ply + 1, last);
    if (ply < last) setTimeout(() => tasks.enqueue(showNext), FINISH_MILLISECONDS);
  }

  /**
   * @param {Sequence} sequence
   * @param {string | null} game
   */
  async #drawChart(sequence, game) {
    const { client, stepper } = this.#parts;
    for (let ply = 0; ply <= sequence.steps.length && stepper.sequence === sequence; ply += 1) {
      const { odds } = await client.search({ do: "odds", ply, game });
      if (!odds) return;
      if (stepper.sequence === sequence) stepper.chart.add(odds);
    }
  }
}
