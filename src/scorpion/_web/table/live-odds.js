// Keeps the odds in the heading up to date, with one search at a time.

/** @import { GameClient } from "./client.js" */
/** @import { Odds, State } from "./protocol.js" */
/** @import { Question } from "./question.js" */
/** @import { Translate } from "./words.js" */

import { gameKey, isUnaidedDaily } from "./states.js";

/**
 * @typedef {object} Parts
 * @property {GameClient} client
 * @property {Question} question
 * @property {Translate} tr
 * @property {() => boolean} isSwitchedOn
 * @property {() => boolean} hasFocus
 * @property {(odds: Odds | "waiting" | "withheld") => void} show
 */

export class LiveOdds {
  #parts;
  #isUpdating = false;
  #isAsking = false;
  /** The key of the position that the odds on show are for. */
  #shownFor = "";
  /** The key of the daily deal that the player wants to keep unaided. */
  #declinedFor = "";

  constructor(/** @type {Parts} */ parts) {
    this.#parts = parts;
  }

  async update() {
    const { client, question, isSwitchedOn, show } = this.#parts;
    if (!isSwitchedOn()) {
      if (this.#isAsking) question.answer(false);
      // Switching the odds on again asks again.
      this.#declinedFor = "";
      this.#shownFor = "";
    }
    if (this.#shownFor !== client.positionKey) show(this.#isAsking ? "withheld" : "waiting");
    if (this.#isUpdating) return;
    this.#isUpdating = true;
    try {
      const isOutdated = () => !client.seen && this.#shownFor !== client.positionKey;
      while (client.state && isSwitchedOn() && isOutdated()) await this.#updateOnce(client.state);
    } finally {
      this.#isUpdating = false;
    }
  }

  async #updateOnce(/** @type {State} */ state) {
    const { client, show } = this.#parts;
    if (isUnaidedDaily(state) && !(await this.#mayAid(state))) {
      show("withheld");
      if (client.state && gameKey(client.state) === gameKey(state))
        this.#shownFor = client.positionKey;
      return;
    }
    const now = client.state;
    if (!now || gameKey(now) !== gameKey(state)) return;
    // The game and its version are named, so that a daily deal that comes up meanwhile gets no aid.
    const { game, version } = now;
    await client.search({ do: "odds", game, version }, ({ odds, error }) => {
      const isLate = client.state?.version !== version || error?.type === "stale";
      if (isLate) return;
      this.#shownFor = client.positionKey;
      show(odds ?? "withheld");
    });
  }

  async #mayAid(/** @type {State} */ state) {
    const { question, tr, hasFocus, isSwitchedOn, show } = this.#parts;
    if (this.#declinedFor === gameKey(state)) return false;
    show("withheld");
    const wording = () => ({
      text: tr("The odds are switched on. Seeing them marks this daily deal as aided."),
      accept: tr("Show the odds anyway"),
    });
    this.#isAsking = true;
    const isAccepted = await question.ask(wording, { takesFocus: hasFocus() });
    this.#isAsking = false;
    if (!isAccepted && isSwitchedOn()) this.#declinedFor = gameKey(state);
    return isAccepted;
  }
}
