// Where the store runs: behind the local server, or in the browser under Pyodide.
// There are two lines to it, so that a search on one never holds up a move on the other.

import { warn } from "./dom.js";

const STORAGE_NAME = `scorpion ${new URL(".", import.meta.url).pathname}`;

export async function connect() {
  const config = await (await fetch("config.json")).json();
  return config.backend === "server" ? server(config) : inBrowser(config);
}

function server(config) {
  async function ask(request) {
    const response = await fetch("api", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(request),
      keepalive: request.do === "pause", // It is sent as the page closes.
    });
    if (!response.ok) throw new Error(response.statusText);
    return response.json();
  }
  return {
    isLocal: true,
    firstGame: config.game,
    trouble: "the game has lost touch with the scorpion web command; is it still running?",
    table: ask,
    thinker: ask,
    warmUp() {},
  };
}

function inBrowser(config) {
  const setup = { ...config, storageName: STORAGE_NAME };
  const table = worker({ ...setup, oldRecord: oldRecord() });
  let thinker;
  // Once a worker cannot store its rows it alone has the games, so every request goes to it.
  let alone;
  const warmUp = () => {
    thinker ??= alone ?? worker(setup);
    return thinker;
  };
  const through = (line) => async (request) => {
    const chosen = alone ?? line();
    const { reply, isUnsaved, warning } = await chosen(request);
    if (isUnsaved) alone ??= chosen;
    if (isUnsaved)
      warn("This browser's storage is full or forbidden, so games are not being kept.");
    else if (warning) warn(warning);
    return JSON.parse(reply);
  };
  return {
    isLocal: false,
    trouble: "the game could not be loaded; check the connection, and reload the page",
    table: through(() => table),
    thinker: through(warmUp),
    warmUp,
  };
}

/** What release 1.1's page kept. The store takes it in once. */
function oldRecord() {
  try {
    return localStorage.getItem(STORAGE_NAME);
  } catch {
    return null;
  }
}

function worker(setup) {
  const running = new Worker("worker.js", { type: "module" });
  const broken = new Promise((_, reject) => running.addEventListener("error", reject));
  running.postMessage(setup);
  return (request) => {
    const channel = new MessageChannel();
    running.postMessage(JSON.stringify(request), [channel.port2]);
    const answered = new Promise((resolve, reject) => {
      channel.port1.onmessage = ({ data }) =>
        data.failure ? reject(new Error(data.failure)) : resolve(data);
    });
    return Promise.race([answered, broken]);
  };
}
