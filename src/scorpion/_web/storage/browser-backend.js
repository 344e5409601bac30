// Runs the store in the browser. It has two workers, so that a search never holds up a move.

/** @import { Backend } from "./server-backend.js" */
/** @import { LoadingScreen } from "../loader/loading-screen.js" */
/** @import { Request } from "../table/protocol.js" */
/** @import { Answer, Setup } from "./worker.js" */

import { SEARCHES } from "../table/client.js";

/** @typedef {(request: Request) => Promise<Answer>} Send */

// Returning players' games are under this name, so it must never change.
const STORAGE_NAME = `scorpion ${new URL(".", location.href).pathname}`;

/**
 * @param {Map<string, Blob>} downloaded By address.
 * @param {{ firstDeal: number }} site
 * @param {LoadingScreen} screen
 * @returns {Promise<Backend>}
 */
export async function browserBackend(downloaded, { firstDeal }, screen) {
  const named = [...downloaded].map(([url, blob]) => [url.replace(/.*\//, ""), blob]);
  const setup = { files: Object.fromEntries(named), storageName: STORAGE_NAME };
  const hasLink = /^#(deal|replay)=/.test(location.hash);
  const moveWorker = await startWorker({
    ...setup,
    oldRecord: oldRecord(),
    firstDeal: hasLink ? null : firstDeal,
  });
  // A device that has no room for a second worker searches on the first.
  const searchWorker = startWorker(setup).catch(() => moveWorker);
  /**
   * While a worker cannot save its games, it alone has the games, so every request goes to it.
   * @type {Send | undefined}
   */
  let onlyWorker;
  let hasAskedToPersist = false;
  /** @type {Backend} */
  const backend = { handle, mayBeDeleted: !(await isPersistent("persisted")) };

  async function handle(/** @type {Request} */ request) {
    const preferred =
      !onlyWorker && SEARCHES.includes(request.do) ? await searchWorker : moveWorker;
    const send = onlyWorker ?? preferred;
    const { reply, isUnsaved, isOutdated, warning } = await send(request);
    if (!onlyWorker || send === onlyWorker) onlyWorker = isUnsaved ? send : undefined;
    Object.assign(backend, { isUnsaved: Boolean(onlyWorker), isOutdated });
    if (warning && !isUnsaved) screen.warn(warning);
    const answer = JSON.parse(reply);
    // A browser may ask the player before it promises to keep the data, so wait for a win.
    if (answer.state.status === "won" && !hasAskedToPersist) {
      hasAskedToPersist = true;
      isPersistent("persist").then((isGranted) => {
        backend.mayBeDeleted = !isGranted;
        backend.onWarningChange?.();
      });
    }
    return answer;
  }
  return backend;
}

/** An insecure page has no storage manager, and a browser may forbid its use. */
async function isPersistent(/** @type {"persist" | "persisted"} */ method) {
  try {
    return await navigator.storage[method]();
  } catch {
    return false;
  }
}

/** Return the record that release 1.1's page kept. The store imports it once. */
function oldRecord() {
  try {
    return localStorage.getItem(STORAGE_NAME);
  } catch {
    return null;
  }
}

/**
 * @param {Setup} setup
 * @returns {Promise<Send>}
 */
async function startWorker(setup) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const broken = new Promise((_, reject) => {
    worker.onerror = ({ message }) => reject(new Error(message ?? "worker.js"));
  });
  const send = (/** @type {Setup | string} */ message) => {
    const { port1, port2 } = new MessageChannel();
    worker.postMessage(message, [port2]);
    const answered = new Promise((resolve, reject) => {
      port1.onmessage = ({ data }) => {
        port1.close();
        if (data?.failure) reject(new Error(data.failure));
        else resolve(data);
      };
    });
    return Promise.race([answered, broken]);
  };
  await send(setup);
  return (request) => send(JSON.stringify(request));
}
