// What the library has to think about: hints, finishing, the odds, going back and the review.

/** @import { Reply, Request, Review, State } from "./protocol.js" */
/** @import { Tour } from "./stepper.js" */
/** @import { Table } from "./table.js" */

import { isCalm } from "./dom.js";

const FINISH_MILLISECONDS = 110;

export class Coach {
  #table;
  #thoughts = 0;
  #isReckoning = false;
  /** The mark of the table that the odds on show are for. */
  #reckoned = "";

  constructor(/** @type {Table} */ table) {
    this.#table = table;
  }

  /**
   * Search, with a sign of life meanwhile.
   * @param {Request} request
   * @param {(reply: Reply) => unknown} use Called in a turn, on success, if it is not too late.
   */
  async ponder(request, use) {
    const { line, stepper, voice, root } = this.#table;
    const message = this.#table.words.tr("Thinking…");
    await line.inTurn(() => stepper.close());
    voice.say({ message, spoken: "" });
    root.classList.toggle("thinking", ++this.#thoughts > 0);
    try {
      return await line.search(request, async (reply) => {
        voice.hush();
        if (reply.ok) return use(reply);
        await line.refresh();
        this.#table.refuse(reply);
      });
    } finally {
      root.classList.toggle("thinking", --this.#thoughts > 0);
      if (!this.#thoughts && voice.message.textContent === message) voice.hush();
    }
  }

  hint(safe = this.#table.isSet("safe-hints") && Boolean(this.#table.line.state?.peeking)) {
    const { hand, board, voice, notice } = this.#table;
    return this.ponder({ do: "hint", safe }, ({ hint }) => {
      if (!hint) return;
      hand.hold(null);
      hand.suggest(hint.move);
      if (hint.reason === "cannot-win") return notice.foretell(hint);
      const near = [...board.root.querySelectorAll(".suggested, .suggested-target")];
      near.at(0)?.scrollIntoView({ block: "nearest" });
      voice.say(hint, near);
    });
  }

  verdict() {
    const { notice, voice } = this.#table;
    return this.ponder({ do: "verdict" }, ({ verdict, message = "", spoken = "" }) =>
      verdict === "unwinnable"
        ? notice.foretell({ message, spoken })
        : voice.say({ message, spoken }),
    );
  }

  takeBack() {
    const { line, voice } = this.#table;
    return this.ponder({ do: "take_back" }, async ({ message = "", spoken }) => {
      await line.refresh();
      voice.say({ message, spoken });
    });
  }

  /** The game is won at once. Its moves are then looked at one by one, to be watched. */
  finish() {
    const { voice, words } = this.#table;
    return this.ponder({ do: "finish" }, async ({ played = [], state }) => {
      const message = words.tr("No sure win was found from here.");
      if (!played.length) return voice.say({ message });
      this.#table.tell("move", { events: [], played, state });
      await this.#watch(isCalm() ? state.ply : state.ply - played.length + 1, state.ply);
    });
  }

  /**
   * @param {number} ply
   * @param {number} last
   */
  async #watch(ply, last) {
    const { line } = this.#table;
    await line.send(ply < last ? { do: "look", ply } : { do: "state" });
    const { mark } = line;
    const goOn = () => this.#table.act(() => mark === line.mark && this.#watch(ply + 1, last));
    if (ply < last) setTimeout(goOn, FINISH_MILLISECONDS);
  }

  /** @param {string} [game] By default, the game on the table. */
  review(game) {
    const named = game ? { game } : {};
    return this.ponder({ do: "review", ...named }, async (reply) => {
      const { message, moves, losing_ply: losingPly } = /** @type {Review} */ (reply.review);
      /** @type {Tour} */
      const tour = {
        summary: message,
        steps: moves,
        look: (ply) => ({ do: "look", ply, ...named }),
        hasChart: true,
      };
      await this.#table.stepper.open(tour, losingPly ?? 0);
      this.#table.run(() => this.#drawChart(tour, named));
    });
  }

  async #drawChart(/** @type {Tour} */ tour, /** @type {{ game?: string }} */ named) {
    const { line, stepper } = this.#table;
    for (let ply = 0; ply <= tour.steps.length && stepper.tour === tour; ply += 1) {
      const { odds } = await line.search({ do: "odds", ply, ...named });
      if (!odds) return;
      if (stepper.tour === tour) stepper.chart.add(odds);
    }
  }

  solution() {
    const { stepper, voice } = this.#table;
    return this.ponder({ do: "solution" }, ({ solution, message = "", spoken }) => {
      if (!solution) return voice.say({ message, spoken });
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
    const { line, stepper, words } = this.#table;
    return line.inTurn(async () => {
      await stepper.close();
      const reply = await this.#table.send({ do: "look", code });
      if (!reply.seen) return reply;
      await stepper.open({
        summary: words.tr("A shared game. Step through it, or play on from any point."),
        steps: Array.from({ length: reply.seen.ply }, () => ({})),
        look: (ply) => ({ do: "look", code, ply }),
        playOn: (ply) => ({ do: "load", code, ply }),
      });
      return reply;
    });
  }

  replayGame(/** @type {string} */ game) {
    const { line, stepper, words } = this.#table;
    return line.inTurn(async () => {
      await stepper.close();
      const reply = await this.#table.send({ do: "look", game });
      if (!reply.seen) return reply;
      await stepper.open({
        summary: words.tr("One of your games. Step through it, or play on from any point."),
        steps: Array.from({ length: reply.seen.ply }, () => ({})),
        look: (ply) => ({ do: "look", game, ply }),
        playOn: (ply) => ({ do: "go_to", game, ply }),
      });
      return reply;
    });
  }

  /** Bring the odds among the figures up to date, with one search at a time. */
  async keepOddsTrue() {
    const { line, toolbar } = this.#table;
    if (this.#reckoned !== line.mark) toolbar.showOdds(null);
    const isWanted = () => toolbar.shows("odds") && !line.seen && this.#reckoned !== line.mark;
    if (this.#isReckoning) return;
    this.#isReckoning = true;
    try {
      while (isWanted()) {
        await line.search({ do: "odds" }, ({ odds, state }) => {
          if (state.version !== /** @type {State} */ (line.state).version) return;
          this.#reckoned = line.mark;
          toolbar.showOdds(odds ?? null);
        });
      }
    } finally {
      this.#isReckoning = false;
    }
  }
}
