// Requests that are refused for their shape, before they reach a session.

/** @import { Failure } from "./protocol.js" */

/** @typedef {{ loc?: (string | number)[], msg?: string }} Problem An entry of FastAPI's `detail`. */

const MAX_PROBLEMS_SHOWN = 3;

export class BadRequest extends Error {
  /** @returns {Failure} */
  toFailure() {
    return { type: "bad-request", message: this.message, spoken: this.message };
  }
}

/** Throw a `BadRequest` unless the request is an object that JSON can hold. */
export function checkRequest(/** @type {unknown} */ request) {
  if (!request || typeof request !== "object" || Array.isArray(request))
    throw new BadRequest('a request must be an object, such as {"do": "undo"}');
  try {
    JSON.stringify(request);
  } catch (cause) {
    throw new BadRequest(`a request must be JSON data (${cause})`, { cause });
  }
}

/** Return the reason in the `detail` of FastAPI's refusal, or "" if there is none. */
export function reasonIn(/** @type {unknown} */ detail) {
  if (typeof detail === "string") return detail;
  if (!Array.isArray(detail) || !detail.length) return "";
  /** @type {Problem[]} */
  const problems = detail;
  // FastAPI tries every type of request. Only the type with the right command matters.
  const typeOf = (/** @type {Problem} */ { loc }) => loc?.[1];
  const wrongTypes = problems.filter(({ loc }) => loc?.at(-1) === "do").map(typeOf);
  const relevant = problems.filter((problem) => !wrongTypes.includes(typeOf(problem)));
  if (!relevant.length) return "'do' is missing, or is not a command";
  const reasons = new Set(relevant.map(describe));
  return [...reasons].slice(0, MAX_PROBLEMS_SHOWN).join("; ");
}

function describe(/** @type {Problem} */ { loc = [], msg = "" }) {
  const field = loc[2] ?? loc[1];
  return field === undefined ? msg : `'${field}': ${msg}`;
}
