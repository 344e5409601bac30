// Counts the time for which the player has had the game in view.

/** @import { State } from "./protocol.js" */

import { gameKey } from "./states.js";
import { recall, remember } from "./tab-storage.js";

// The clock is read several times a second, so a longer gap means that the device slept.
const LONGEST_GAP_SECONDS = 5;

export class PlayClock {
  /** Whether the host has paused the clock until the next move. */
  isPaused = false;
  /** @type {State | null} */
  #state = null;
  #seconds = 0;
  #countedUntil = performance.now();
  #isInView = false;
  #isConnected = true;

  /** The game's whole time so far. */
  get seconds() {
    this.#advance();
    return Math.round(this.#seconds * 1000) / 1000;
  }

  get isCounting() {
    const isRunning = Boolean(this.#state?.clock_running) && !this.isPaused;
    return isRunning && this.#isInView && this.#isConnected;
  }

  /** Take the server's time if it is ahead, or if it is another game's or final. */
  follow(/** @type {State} */ state) {
    this.#advance();
    const before = this.#state;
    const isSameGame = before && gameKey(before) === gameKey(state);
    const hasNotStarted = !state.clock_running && !state.can_undo && !state.can_redo;
    if (!isSameGame) this.#seconds = rememberedSeconds(state);
    if (state.status === "won" || hasNotStarted) this.#seconds = 0;
    this.#seconds = Math.max(this.#seconds, state.seconds);
    // A secret daily deal cannot be paused, so its clock is still running.
    if (!isSameGame || state.clock_running) this.isPaused = false;
    this.#state = state;
  }

  reset() {
    this.#state = null;
    this.#seconds = 0;
    this.isPaused = false;
  }

  pause() {
    this.#advance();
    this.isPaused = true;
  }

  setInView(/** @type {boolean} */ isInView) {
    this.#advance();
    this.#isInView = isInView;
  }

  setConnected(/** @type {boolean} */ isConnected) {
    this.#advance();
    this.#isConnected = isConnected;
  }

  /** Keep the count for the next page, because a closing page's last report may not arrive. */
  remember() {
    const game = this.#state?.game;
    if (game) remember(`seconds ${game}`, this.seconds);
  }

  #advance() {
    const now = performance.now();
    const gap = (now - this.#countedUntil) / 1000;
    if (this.isCounting && gap <= LONGEST_GAP_SECONDS) this.#seconds += gap;
    this.#countedUntil = now;
  }
}

function rememberedSeconds(/** @type {State} */ { game }) {
  return (game && Number(recall(`seconds ${game}`))) || 0;
}
