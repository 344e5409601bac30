// Runs the store under Pyodide. The first message brings the files, and later ones are requests.

import { Blocks } from "./blocks.js";

/**
 * @typedef {object} Setup
 * @property {Record<string, Blob>} files By name. One that ends in `.bin` is gzipped.
 * @property {string} storageName
 * @property {string | null} [oldRecord]
 * @property {number | null} [firstDeal] For a player who has no games.
 */

/** @typedef {{ reply: string, warning?: string, isUnsaved: boolean, isOutdated: boolean }} Answer */

/** @type {Awaited<ReturnType<typeof load>>} */
let loaded;
let queue = Promise.resolve();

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
async function load({ files, storageName, oldRecord, firstDeal }) {
  const pyodide = await startPython(files);
  pyodide.unpackArchive(await unpacked(files, "scorpion.zip").arrayBuffer(), "zip");
  const store = pyodide.pyimport("scorpion._web._in_browser").BrowserStore("/games.sqlite");
  const blocks = new Blocks(storageName, store);
  const open = (/** @type {string} */ oldRows) => {
    store.open(oldRows);
    const warning = oldRecord && store.import_old_record(oldRecord);
    if (firstDeal) store.deal_to_a_newcomer(firstDeal);
    return { warning };
  };
  const { warning } = await untilSaved(blocks, open, () => {});
  return { store, blocks, warning };
}

/**
 * Run `prepare` and then `commit`, until `commit` gives a result that is saved. If saving fails
 * twice, the result is kept in memory alone.
 * @template T
 * @param {Blocks} blocks
 * @param {(oldRows: string) => T | undefined} commit No other tab writes while this runs.
 * @param {() => void} prepare
 */
async function untilSaved(blocks, commit, prepare) {
  let failures = 0;
  for (;;) {
    await blocks.read();
    prepare();
    const { isSaved, value } = await blocks.write(commit);
    if (!isSaved && ++failures > 1) blocks.hasFailed = true;
    // Reading takes the unsaved work back. If reading fails too, the work stands in memory.
    if (!isSaved && value && !blocks.hasFailed) await blocks.read();
    if (value && (isSaved || blocks.hasFailed)) return value;
  }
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
  const { store, blocks, warning } = loaded;
  const reply = await untilSaved(
    blocks,
    () => store.finish(),
    () => store.begin(message),
  );
  return { reply, warning, isUnsaved: blocks.hasFailed, isOutdated: blocks.isOutdated };
}

self.onmessage = ({ data, ports }) => {
  queue = queue
    .then(() => answer(data))
    .catch((error) => ({ failure: String(error) }))
    .then((message) => ports[0].postMessage(message));
};
