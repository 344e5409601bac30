// Sends the page's requests to a server. browser-backend.js answers them in the browser instead.

/** @import { Reply, Request } from "../table/protocol.js" */

import { SEARCH_COMMANDS } from "./commands.js";

const TIMEOUT_SECONDS = 30;
// Browsers limit the total size of the requests that may outlive their page.
const LONGEST_KEEPALIVE_BODY = 4000;

/**
 * @typedef {object} Backend
 * @property {(request: Request) => Promise<Reply>} handle It rejects only if there is no reply.
 * @property {boolean} [isLocal] Whether `scorpion web` is the server.
 * @property {string | null} [firstGame] The game to open with, if not the current one.
 * @property {string} [unwrittenSave] A save file that `scorpion web` can no longer update.
 */

/**
 * @param {{ endpoint: string, importEndpoint?: string, isLocal?: boolean, game?: string }} config
 * @returns {Backend}
 */
export function serverBackend({ endpoint, importEndpoint = endpoint, isLocal, game }) {
  /** @type {Backend} */
  const backend = { handle, isLocal, firstGame: game };

  async function handle(/** @type {Request} */ request) {
    const response = await post(request.do === "import" ? importEndpoint : endpoint, request);
    const reply = await response.json().catch(() => null);
    if (!reply?.state)
      throw new Error(`${response.url}: no game in the answer, status ${response.status}`);
    const file = response.headers.get("Scorpion-Unwritten-Save") ?? "";
    backend.unwrittenSave = decodeURIComponent(file);
    return reply;
  }
  return backend;
}

/**
 * @param {string} url
 * @param {Request} request
 */
function post(url, request) {
  const isSlow = SEARCH_COMMANDS.includes(request.do) || request.do === "import";
  const body = JSON.stringify(request);
  return fetch(url, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body,
    // The table reports the time played as the page closes.
    keepalive: request.do === "state" && body.length <= LONGEST_KEEPALIVE_BODY,
    signal: isSlow ? null : AbortSignal.timeout(TIMEOUT_SECONDS * 1000),
  });
}
