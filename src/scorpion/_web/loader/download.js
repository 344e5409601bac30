// Downloads a site's files, reports the progress, and checks each file against its digest.

/** @import { LoadingScreen } from "./loading-screen.js" */
/** @import { OfflineCopy } from "./offline-copy.js" */

export class DownloadError extends Error {
  name = "DownloadError";

  /**
   * @param {"unreachable" | "refused" | "damaged" | "mistyped" | "stalled"} kind
   * @param {string} url
   * @param {string | number} [detail] The status, or the media type.
   */
  constructor(kind, url, detail = "") {
    super(`${url}: ${kind} ${detail}`);
    this.kind = kind;
    this.url = url;
    this.detail = detail;
  }
}

/**
 * @typedef {object} Download
 * @property {string} url
 * @property {number} size
 * @property {string} [sha256] Without a digest, the size is only an estimate.
 * @property {boolean} [mayChange] Whether the same address can have other content later.
 */

/**
 * @param {Download[]} files
 * @param {LoadingScreen} screen
 * @param {OfflineCopy} [copy] Asked first, and given each file that is known to be right.
 * @returns {Promise<Map<string, Blob>>} By address.
 */
export async function downloadAll(files, screen, copy) {
  const total = files.reduce((sum, { size }) => sum + size, 0);
  const missing = new Map(files.map(({ url, size }) => [url, size]));
  const report = () => {
    const left = [...missing.values()].reduce((sum, bytes) => sum + bytes, 0);
    const [awaited] = missing.keys();
    if (awaited) screen.showProgress(total - left, total, awaited);
  };
  const obtain = async (/** @type {Download} */ file) => {
    const count = (/** @type {number} */ bytes) => {
      missing.set(file.url, Math.max(file.size - bytes, 0));
      report();
    };
    let blob = await copy?.get(file.url);
    if (!blob) {
      // The browser's cached copy of a fixed file will do, unless it turns out to be wrong.
      const cache = file.mayChange ? "no-cache" : "force-cache";
      blob = await download(file, cache, count).catch(() => download(file, "reload", count));
      if (file.sha256) await copy?.put(file.url, blob);
    }
    missing.delete(file.url);
    report();
    return /** @type {const} */ ([file.url, blob]);
  };
  report();
  return new Map(await Promise.all(files.map(obtain)));
}

/**
 * @param {Download} file
 * @param {RequestCache} cache
 * @param {(bytes: number) => void} count
 */
async function download(file, cache, count) {
  const { url } = file;
  const response = await fetch(url, { cache }).catch(() => null);
  if (!response) throw new DownloadError("unreachable", url);
  if (!response.ok || !response.body) throw new DownloadError("refused", url, response.status);
  const type = response.headers.get("Content-Type") ?? "";
  // A browser checks the type only of scripts and style sheets.
  const wanted = url.endsWith(".js") ? "script" : url.endsWith(".css") ? "css" : "";
  if (!type.includes(wanted)) throw new DownloadError("mistyped", url, type);
  const reader = response.body.getReader();
  const chunks = [];
  let bytes = 0;
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      chunks.push(read.value);
      bytes += read.value.length;
      count(bytes);
    }
  } catch {
    throw new DownloadError("damaged", url);
  }
  const blob = new Blob(chunks, { type });
  if (!(await isIntact(blob, file))) throw new DownloadError("damaged", url);
  return blob;
}

/**
 * @param {Blob} blob
 * @param {Download} file
 */
async function isIntact(blob, { size, sha256 }) {
  if (!sha256) return true;
  if (!isSecureContext) return blob.size === size; // Only a secure page can work out a digest.
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()));
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("") === sha256;
}
