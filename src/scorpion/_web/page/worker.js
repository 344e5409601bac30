// The store under Pyodide. The first message brings the files of both; the rest are requests.

import { Rows } from "./rows.js";

/**
 * @typedef {object} Setup
 * @property {Record<string, Blob>} files By name. One that ends in `.bin` is gzipped.
 * @property {string} storageName
 * @property {number} format
 * @property {string | null} [oldRecord]
 * @property {number | null} [firstDeal] For a player who has no games.
 */

/** @typedef {{ reply: string, warning?: string, isUnsaved: boolean }} Answer */

/** @type {Awaited<ReturnType<typeof load>>} */
let loaded;
let turns = Promise.resolve();

/**
 * @param {Setup["files"]} files
 * @param {string} name
 */
function unpacked(files, name) {
  const packed = files[`${name}.bin`];
  const body = packed ? packed.stream().pipeThrough(new DecompressionStream("gzip")) : files[name];
  const type = name.endsWith(".wasm") ? "application/wasm" : "text/javascript";
  return new Response(body, { headers: { "Content-Type": type } });
}

/** @param {Setup["files"]} files */
async function startPython(files) {
  const run = async (/** @type {string} */ name) =>
    import(URL.createObjectURL(await unpacked(files, name).blob()));
  // Pyodide would fetch its files for itself, once for each worker.
  self.fetch = async (url) => unpacked(files, String(url).replace(/.*\//, ""));
  const core = await run(files["pyodide.asm.js.bin"] ? "pyodide.asm.js" : "pyodide.asm.mjs");
  const { loadPyodide } = await run("pyodide.mjs");
  const indexURL = new URL(".", import.meta.url).href;
  return loadPyodide({ indexURL, createPyodideModule: core.default });
}

/** @param {Setup} setup */
async function load({ files, storageName, format, oldRecord, firstDeal }) {
  const pyodide = await startPython(files);
  pyodide.unpackArchive(await unpacked(files, "scorpion.zip").arrayBuffer(), "zip");
  const store = pyodide.pyimport("scorpion._web._in_browser").BrowserStore();
  const rows = await Rows.open(storageName, format, store);
  const warning = oldRecord && (await rows.write(() => store.take_in_old_record(oldRecord)));
  if (firstDeal) await rows.write(() => store.deal_to_a_newcomer(firstDeal));
  return { store, rows, warning };
}

/**
 * @param {Setup | string} message
 * @returns {Promise<Answer | null>}
 */
async function answer(message) {
  if (typeof message !== "string") {
    loaded = await load(message);
    return null;
  }
  const { store, rows, warning } = loaded;
  let reply;
  while (!reply) {
    await rows.read();
    store.begin(message); // Any search is here, outside the turn.
    reply = await rows.write(() => store.finish());
  }
  return { reply, warning, isUnsaved: rows.hasFailed };
}

self.onmessage = ({ data, ports }) => {
  turns = turns
    .then(() => answer(data))
    .catch((error) => ({ failure: String(error) }))
    .then((message) => ports[0].postMessage(message));
};
