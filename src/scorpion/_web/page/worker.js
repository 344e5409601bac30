// The library under Pyodide. The first message says where to find both; the rest are requests.

let loading;

async function load(config) {
  const indexURL = new URL(config.pyodide, import.meta.url).href;
  const archive = fetch(config.archive).then((response) => response.arrayBuffer());
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  const pyodide = await loadPyodide({ indexURL });
  pyodide.unpackArchive(await archive, "zip");
  return pyodide.pyimport("scorpion._web._exchange").exchange;
}

self.onmessage = async ({ data, ports }) => {
  if (!loading) {
    loading = load(data);
    return;
  }
  try {
    ports[0].postMessage({ reply: (await loading)(data) });
  } catch (error) {
    ports[0].postMessage({ failure: String(error) });
  }
};
