// The game on the table, and the two ways to ask the store about it.

import { say } from "./dom.js";

// These mean nothing on another position than the one that the player saw.
const VERSIONED = ["move", "undo", "redo", "restart", "finish", "take_back", "hint", "review"];

export class Game extends EventTarget {
  state = null;
  /** An earlier position or a replay, while the table shows that instead. */
  seen = null;
  settings = {};
  #looking = null;
  #turns = Promise.resolve();
  #thoughts = Promise.resolve();

  constructor(backend, measure) {
    super();
    this.backend = backend;
    this.measure = measure;
  }

  get shown() {
    return this.seen ?? this.state;
  }

  /** It differs after every change, so that an answer about an earlier table can be dropped. */
  get mark() {
    return `${this.state?.version} ${this.seen?.ply}`;
  }

  /** Run a task once those before it are done. Input goes through here, so none is lost. */
  inTurn(task) {
    const done = this.#turns.then(task).catch((error) => this.#report(error));
    this.#turns = done;
    return done;
  }

  /** Make a quick request now. Call it only within a turn. */
  async send(request) {
    const reply = await this.backend.table({ ...this.#about(request), size: this.measure() });
    this.#adopt(request, reply);
    if (!reply.ok) say(reply.error);
    return reply;
  }

  ask(request) {
    return this.inTurn(() => this.send(request));
  }

  /** Draw again what is shown, as the store has it now. Call it only within a turn. */
  refresh() {
    return this.send(this.#looking ?? { do: "state" });
  }

  /** Make a request that searches. `use` is called, in a turn, unless the table has moved on. */
  think(request, use) {
    const asked = this.inTurn(() => this.mark);
    const done = this.#thoughts
      .then(async () => {
        const mark = await asked;
        if (mark !== this.mark) return;
        const reply = await this.backend.thinker(this.#about(request));
        await this.inTurn(async () => {
          const isLate = mark !== this.mark;
          if (reply.state.version !== this.state.version) await this.refresh();
          if (isLate) return;
          return reply.ok ? use(reply) : say(reply.error);
        });
      })
      .catch((error) => this.#report(error));
    this.#thoughts = done;
    return done;
  }

  /** Deal another game, and give the reply. Unless it `isWanted()` still, the old one is resumed. */
  async deal(request, isWanted) {
    const reply = await this.backend.thinker(request);
    if (reply.ok)
      await this.ask(isWanted() ? { do: "state", game: reply.state.game } : { do: "resume" });
    return reply;
  }

  #about(request) {
    const version = VERSIONED.includes(request.do) ? this.state.version : undefined;
    return { game: this.state?.game ?? this.backend.firstGame, version, ...request };
  }

  #adopt(request, { state, seen = null, settings = this.settings, events = [] }) {
    const wasShown = this.shown;
    // Requests that leave the game alone, such as for the rules, do not end a replay.
    const isAside = this.seen && request.do !== "state" && state.version === this.state.version;
    if (seen || !isAside) [this.seen, this.#looking] = [seen, seen && request];
    Object.assign(this, { state, settings });
    const isAnother = (one, other) =>
      one?.game !== other.game || one.rules.name !== other.rules.name;
    if (isAnother(wasShown, this.shown)) this.dispatchEvent(new Event("begin"));
    this.dispatchEvent(new CustomEvent("update", { detail: events }));
  }

  #report(error) {
    console.error(error);
    say({ message: this.backend.trouble });
  }
}
