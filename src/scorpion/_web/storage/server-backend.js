// Where the store runs: behind a server, as here, or in the browser, as in browser-store.js.

/** @import { Reply, Request } from "./protocol.js" */

import { post } from "./line.js";

/**
 * @typedef {object} Backend
 * @property {(request: Request) => Promise<Reply>} handle It rejects only if there is no reply.
 * @property {boolean} [isLocal] Whether `scorpion web` is what answers.
 * @property {string | null} [firstGame] The game to open with, if not the current one.
 */

/**
 * @param {{ endpoint: string, importEndpoint?: string, isLocal?: boolean, game?: string }} config
 * @returns {Backend}
 */
export function serverBackend({ endpoint, importEndpoint = endpoint, isLocal, game }) {
  return {
    handle: (request) => post(request.do === "import" ? importEndpoint : endpoint, request),
    isLocal,
    firstGame: game,
  };
}
