// The game on the table, and the two ways to ask the library about it.

import { say } from "./dom.js";

export class Game extends EventTarget {
  state = null;
  #turns = Promise.resolve();
  #thoughts = Promise.resolve();
  // Rises with every change, so that an answer about an earlier game can be told and dropped.
  #changes = 0;

  constructor(backend, record, measure) {
    super();
    this.backend = backend;
    this.record = record;
    this.measure = measure;
  }

  get snapshot() {
    return this.record.data.game?.snapshot ?? null;
  }

  get changes() {
    return this.#changes;
  }

  /** Run a task once those before it are done. Input goes through here, so none is lost. */
  inTurn(task) {
    const done = this.#turns.then(task).catch((error) => this.#report(error));
    this.#turns = done;
    return done;
  }

  /** Make a quick request now. Call it only within a turn. */
  async send(request) {
    const reply = await this.backend.table(this.#message(request));
    if (reply.state) this.#adopt(reply);
    if (!reply.ok) say(reply.error);
    return reply;
  }

  ask(request) {
    return this.inTurn(() => this.send(request));
  }

  /** Make a request that searches. `use` is called, in a turn, only if the game has not changed. */
  think(request, use, { adopt = false } = {}) {
    const asked = this.inTurn(() => this.#changes);
    const done = this.#thoughts
      .then(async () => {
        const changes = await asked;
        if (changes !== this.#changes) return;
        const reply = await this.backend.thinker(this.#message(request));
        await this.inTurn(() => {
          if (changes !== this.#changes) return;
          if (!reply.ok) return say(reply.error);
          if (adopt) this.#adopt(reply);
          return use(reply);
        });
      })
      .catch((error) => this.#report(error));
    this.#thoughts = done;
    return done;
  }

  /** Deal or load another game, and give the reply. It is put on the table only if `isWanted()`. */
  async begin(request, { isCounted = false, isWanted = () => true } = {}) {
    const line = this.state && request.do === "new" ? this.backend.thinker : this.backend.table;
    const reply = await line({ snapshot: null, request });
    if (reply.ok && isWanted()) await this.switchTo({ snapshot: reply.snapshot, isCounted });
    return reply;
  }

  switchTo(game, { givesUp = !game.isCounted } = {}) {
    return this.inTurn(() => {
      const { data } = this.record;
      if (givesUp && (this.state?.can_undo || this.state?.can_redo)) this.record.count(this.state);
      [data.previous, data.game] = [data.game ?? data.previous, game];
      this.#changes += 1;
      this.dispatchEvent(new Event("begin"));
      return this.send({ do: "state" });
    });
  }

  #message(request) {
    return { snapshot: this.snapshot, request: { ...request, size: this.measure() } };
  }

  #adopt({ state, snapshot, events = [] }) {
    const { game } = this.record.data;
    if (snapshot.code !== game.snapshot.code) this.#changes += 1;
    game.snapshot = { ...snapshot, seconds: game.snapshot.seconds }; // The page keeps the time.
    this.state = state;
    if (state.status === "won") this.record.count(state);
    this.dispatchEvent(new CustomEvent("update", { detail: events }));
    this.record.save();
  }

  #report(error) {
    console.error(error);
    say({ message: this.backend.trouble });
  }
}
