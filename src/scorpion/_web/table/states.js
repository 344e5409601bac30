// Questions about a state that several parts of the table ask.

/** @import { State } from "./protocol.js" */

/** Return text that identifies a game. A bare session's game has no id, so its deal stands in. */
export const gameKey = (/** @type {State} */ { game, rules, number, kind }) =>
  game ?? [rules.name, number, kind].join();

/** Return whether any aid would cost the player an unaided win of a daily deal. */
export const isUnaidedDaily = (/** @type {State} */ { kind, unaided, status }) =>
  kind === "daily" && unaided && status !== "won";

/**
 * Return whether a position that is shown belongs to some game other than the one being played.
 * @param {State} shown
 * @param {State | null} state
 */
export const isAnotherGame = (shown, state) =>
  shown.game !== state?.game || shown.version !== state.version;

/** Return whether a game has a move, even an undone one, and is not won. */
export const isUnderWay = (/** @type {State} */ state) =>
  (state.can_undo || state.can_redo) && state.status !== "won";
