// Remembers which games have been won, so that undoing and redoing the last move is no second win.

/** @import { State } from "./protocol.js" */

import { gameKey } from "./states.js";
import { recall, remember } from "./tab-storage.js";

const MAX_REMEMBERED = 100;

export class Wins {
  /** @type {Set<string>} */
  #keys = new Set(recall("wins"));

  /** Take note of a state, and return whether it is the first in which its game is won. */
  note(/** @type {State} */ state) {
    const key = gameKey(state);
    // A bare session may deal the same cards again, and that game has the same key.
    if (!state.game && !state.can_undo && !state.can_redo && !state.seconds) this.#keys.delete(key);
    if (state.status !== "won" || this.#keys.has(key)) return false;
    this.#keys.add(key);
    if (state.game) remember("wins", [...(recall("wins") ?? []), key].slice(-MAX_REMEMBERED));
    return true;
  }
}
