// Keeps the tables of one player in step, in one page or in several.

const PAGE_ID = Math.random();
// A table whose server never answers must not hold up the others for ever.
const LONGEST_WAIT_SECONDS = 10;

/** @type {Promise<unknown>} */
let lastFirstRequest = Promise.resolve();

/**
 * Send a table's first request after those of other tables. A server may set a visitor's cookie in
 * its first reply, and requests that are sent together would each get a different one.
 * @template Result
 * @param {() => Result | Promise<Result>} send
 * @param {string | null} endpoint With an endpoint, the tables of other pages wait as well.
 * @returns {Promise<Result>}
 */
export function sendFirstRequest(send, endpoint) {
  const result = lastFirstRequest.then(() => (endpoint === null ? send() : withSiteLock(send)));
  const timeout = new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT_SECONDS * 1000));
  lastFirstRequest = Promise.race([result.catch(() => {}), timeout]);
  return result;
}

/**
 * @template Result
 * @param {() => Result | Promise<Result>} send
 */
async function withSiteLock(send) {
  let hasSent = false;
  const signal = AbortSignal.timeout(LONGEST_WAIT_SECONDS * 1000);
  try {
    return await navigator.locks.request("scorpion-table first request", { signal }, () => {
      hasSent = true;
      return send();
    });
  } catch (error) {
    if (hasSent) throw error;
    // An insecure or sandboxed page has no locks.
    return send();
  }
}

export class OtherTables {
  /** @type {BroadcastChannel | null} */
  #channel = null;
  #onChange;

  /** @param {(game: string | null) => void} onChange Called when another table changes a game. */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** Listen to the tables with this endpoint or, without one, to this page's tables that have none. */
  join(/** @type {string | null} */ endpoint) {
    this.leave();
    const group = endpoint === null ? PAGE_ID : new URL(endpoint, document.baseURI);
    this.#channel = new BroadcastChannel(`scorpion-table ${group}`);
    this.#channel.onmessage = ({ data }) => this.#onChange(data);
  }

  leave() {
    this.#channel?.close();
    this.#channel = null;
  }

  announce(/** @type {string | null} */ game) {
    this.#channel?.postMessage(game);
  }
}
