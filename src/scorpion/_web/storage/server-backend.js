// Sends the page's requests to a server. browser-backend.js answers them in the browser instead.

/** @import { Reply, Request } from "../table/protocol.js" */

import { post } from "../table/client.js";

/**
 * @typedef {object} Backend
 * @property {(request: Request) => Promise<Reply>} handle It rejects only if there is no reply.
 * @property {boolean} [isLocal] Whether `scorpion web` is the server.
 * @property {string | null} [firstGame] The game to open with, if not the current one.
 * @property {string} [unwrittenSave] A save file that `scorpion web` can no longer update.
 * @property {boolean} [isUnsaved] Whether the browser's storage is failing.
 * @property {boolean} [isOutdated] Whether a newer release has upgraded the browser's storage.
 * @property {boolean} [mayBeDeleted] Whether the browser has not granted persistent storage.
 * @property {() => void} [onWarningChange] Called if one of those changes between replies.
 */

/**
 * @param {{ endpoint: string, importEndpoint?: string, isLocal?: boolean, game?: string }} config
 * @returns {Backend}
 */
export function serverBackend({ endpoint, importEndpoint = endpoint, isLocal, game }) {
  /** @type {Backend} */
  const backend = { handle, isLocal, firstGame: game };

  function handle(/** @type {Request} */ request) {
    return post(request.do === "import" ? importEndpoint : endpoint, request, (headers) => {
      backend.unwrittenSave = decodeURIComponent(headers.get("Scorpion-Unwritten-Save") ?? "");
    });
  }
  return backend;
}
