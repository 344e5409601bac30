// The requests that make the library search, and the replays that open the stepper.

/** @import { Board } from "./board.js" */
/** @import { GameClient } from "./client.js" */
/** @import { Messages } from "./messages.js" */
/** @import { NoticePanel } from "./notice.js" */
/** @import { NewRequest, Reply, Request, Review } from "./protocol.js" */
/** @import { AidQuestion } from "./question.js" */
/** @import { Selection } from "./selection.js" */
/** @import { Sequence, Stepper } from "./stepper.js" */
/** @import { Emit, Send } from "./table.js" */
/** @import { Tasks } from "./tasks.js" */
/** @import { Translate } from "./words.js" */

import { isCalm } from "./dom.js";
import { isUnaidedDaily } from "./states.js";

const FINISH_MILLISECONDS = 110;

/**
 * @typedef {object} Parts
 * @property {GameClient} client
 * @property {Tasks} tasks
 * @property {Board} board
 * @property {Selection} selection
 * @property {Messages} messages
 * @property {NoticePanel} notice
 * @property {Stepper} stepper
 * @property {AidQuestion} question
 * @property {Send} send
 * @property {Emit} emit
 * @property {Translate} tr
 * @property {() => boolean} wantsSafeHints
 * @property {(isSearching: boolean) => void} showSearching
 */

export class Coach {
  #parts;
  #searchCount = 0;

  constructor(/** @type {Parts} */ parts) {
    this.#parts = parts;
  }

  newGame(/** @type {NewRequest} */ request) {
    const { client } = this.#parts;
    return this.#search(request, ({ state: { game } }) => client.send({ do: "state", game }));
  }

  hint(safe = this.#parts.wantsSafeHints() && Boolean(this.#parts.client.state?.peeking)) {
    const { selection, board, messages, notice } = this.#parts;
    return this.#search({ do: "hint", safe }, ({ hint }) => {
      if (!hint) return;
      selection.hold(null);
      selection.suggest(hint.move);
      if (hint.reason === "cannot-win") return notice.showLoss(hint);
      const cards = hint.move ? board.held(hint.move) : [];
      const targets = hint.move?.to ? [board.at(board.pile(hint.move.to))] : [];
      // The target comes last, so it is the one in view if both do not fit.
      board.reveal([...cards.slice(0, 1), ...targets]);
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

  takeBack() {
    const { client, messages } = this.#parts;
    return this.#search({ do: "take_back" }, async ({ message = "", spoken }) => {
      await client.refresh();
      messages.say({ message, spoken });
    });
  }

  /** The server wins the game at once. The table then shows the moves one by one. */
  finish() {
    const { messages, emit, tr } = this.#parts;
    return this.#search({ do: "finish" }, async ({ played = [], state }) => {
      if (!played.length) return messages.say({ message: tr("No sure win was found from here.") });
      emit("move", { events: [], played, state });
      await this.#animate(isCalm() ? state.ply : state.ply - played.length + 1, state.ply);
    });
  }

  /**
   * @param {string} [game] By default, the game on the table.
   * @returns {Promise<Reply>}
   */
  async review(game) {
    const { stepper, tasks } = this.#parts;
    const named = game === undefined ? {} : { game };
    const declined = await this.#confirmReview(named);
    if (declined) return declined;
    return this.#search({ do: "review", ...named }, async (reply) => {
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

  solution() {
    const { stepper, messages } = this.#parts;
    return this.#search({ do: "solution" }, ({ solution, message = "", spoken }) => {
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
    const { send, tr } = this.#parts;
    const summary = tr("A shared game. Step through it, or play on from any point.");
    return this.#openReplay({ code }, summary, (ply) =>
      send({ do: "load", code, ply, resume: true }),
    );
  }

  replayGame(/** @type {string} */ game) {
    const { send, tr } = this.#parts;
    const summary = tr("One of your games. Step through it, or play on from any point.");
    return this.#openReplay({ game }, summary, async (ply) => {
      const { ok, state } = await send({ do: "resume", game });
      if (ok && state.ply !== ply) await send({ do: "go_to", ply });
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
   * Ask before a review marks a daily deal as aided.
   * @param {{ game?: string }} named
   * @returns {Promise<Reply | null>} If the player declines, a reply that has no review.
   */
  async #confirmReview(named) {
    const { client, question, tr } = this.#parts;
    const state = await client.enqueue(async () => {
      if (!client.state) await client.refresh();
      if (!named.game) return client.state;
      const reply = await client.query({ do: "state", ...named });
      return reply.ok ? reply.state : null;
    });
    if (!state?.can_review || !isUnaidedDaily(state)) return null;
    const wording = () => ({
      text: tr("You have not won this daily deal yet. A review marks it as aided."),
      accept: tr("Review anyway"),
    });
    const isAccepted = await question.ask(wording, { takesFocus: true });
    return isAccepted ? null : { ok: true, state };
  }

  /**
   * Search, and show meanwhile that the table is busy.
   * @param {Request} request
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
