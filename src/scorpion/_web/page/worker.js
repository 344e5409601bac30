// The store under Pyodide. The first message says where to find both; the rest are requests.

import { Rows } from "./rows.js";

let loading;
let turns = Promise.resolve();

async function load(setup) {
  const indexURL = new URL(setup.pyodide, import.meta.url).href;
  const archive = fetch(setup.archive).then((response) => response.arrayBuffer());
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  const pyodide = await loadPyodide({ indexURL });
  pyodide.unpackArchive(await archive, "zip");
  const store = pyodide.pyimport("scorpion._web._in_browser").BrowserStore();
  const rows = await Rows.open(setup.storageName, setup.format, store);
  const { oldRecord } = setup;
  const warning = oldRecord && (await rows.write(() => store.take_in_old_record(oldRecord)));
  return { store, rows, warning };
}

async function answer(request) {
  const { store, rows, warning } = await loading;
  let reply;
  while (!reply) {
    await rows.read();
    store.begin(request); // Any search is here, outside the turn.
    reply = await rows.write(() => store.finish());
  }
  return { reply, warning, isUnsaved: rows.hasFailed };
}

self.onmessage = ({ data, ports }) => {
  if (!loading) {
    loading = load(data);
    return;
  }
  turns = turns
    .then(() => answer(data))
    .catch((error) => ({ failure: String(error) }))
    .then((message) => ports[0].postMessage(message));
};
