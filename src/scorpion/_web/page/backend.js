// Where the library runs and the record is kept: a local server, or Pyodide and the browser.
// There are two lines to the library, so that a search on one never holds up a move on the other.

const STORAGE_KEY = `scorpion ${new URL(".", import.meta.url).pathname}`;
const LARGEST_KEEPALIVE = 20_000;

export async function connect() {
  const config = await (await fetch("config.json")).json();
  return config.backend === "server" ? server() : inBrowser(config);
}

async function post(path, data) {
  const body = JSON.stringify(data);
  const response = await fetch(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body,
    keepalive: path === "store" && body.length < LARGEST_KEEPALIVE,
  });
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

function server() {
  const ask = (message) => post("exchange", message);
  return {
    isLocal: true,
    trouble: "the game has lost touch with the scorpion web command; is it still running?",
    table: ask,
    thinker: ask,
    warmUp() {},
    load: async () => (await fetch("store")).json(),
    save: (record) => post("store", record),
  };
}

function inBrowser(config) {
  let thinker;
  const warmUp = () => {
    thinker ??= worker(config);
    return thinker;
  };
  return {
    isLocal: false,
    trouble: "the game could not be loaded; check the connection, and reload the page",
    table: worker(config),
    thinker: (message) => warmUp()(message),
    warmUp,
    async load() {
      try {
        return JSON.parse(localStorage.getItem(STORAGE_KEY)) ?? {};
      } catch {
        return {};
      }
    },
    save: async (record) => localStorage.setItem(STORAGE_KEY, JSON.stringify(record)),
  };
}

function worker(config) {
  const running = new Worker("worker.js", { type: "module" });
  const broken = new Promise((_, reject) => running.addEventListener("error", reject));
  running.postMessage(config);
  return (message) => {
    const channel = new MessageChannel();
    running.postMessage(JSON.stringify(message), [channel.port2]);
    const answered = new Promise((resolve, reject) => {
      channel.port1.onmessage = ({ data }) =>
        data.failure ? reject(new Error(data.failure)) : resolve(JSON.parse(data.reply));
    });
    return Promise.race([answered, broken]);
  };
}
