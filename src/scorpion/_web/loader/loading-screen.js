// Shows an exported site's progress and failures until the game can be played.

/** @import { DownloadError } from "./download.js" */
/** @typedef {Record<string, Record<string, string>>} Words By language, then by message. */

const STALL_SECONDS = 15;
const STARTING_SECONDS = 60;

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Record<string, string>} */
let catalogue = {};

/** @type {(message: string, fields?: Record<string, string | number>) => string} */
const tr = (message, fields = {}) =>
  (catalogue[message] ?? message).replace(/{(\w+)}/g, (_, name) => String(fields[name]));

/** @param {unknown} error */
function describeError(error) {
  if (location.protocol === "file:") return tr("This page has to be served, not opened from disk.");
  if (!(error instanceof Error && error.name === "DownloadError")) {
    const reason = String(error instanceof Error ? error.message : error).trim();
    // Python's reason is the last line of its traceback.
    return tr("The game could not be started: {reason}", { reason: reason.replace(/.*\n/s, "") });
  }
  return describeDownload(/** @type {DownloadError} */ (error));
}

/** @param {Pick<DownloadError, "kind" | "url" | "detail">} failure */
function describeDownload({ kind, url, detail }) {
  const fields = { file: url.replace(/.*\//, ""), detail };
  return {
    unreachable: tr("The file {file} could not be fetched. Check your connection.", fields),
    refused: tr("The file {file} is missing or was refused (status {detail}).", fields),
    damaged: tr("The file {file} arrived cut short or damaged.", fields),
    mistyped: tr("The file {file} was sent with the wrong type ({detail}).", fields),
    stalled: tr("The file {file} has stopped arriving. Check your connection.", fields),
  }[kind];
}

export class LoadingScreen {
  #root = byId("loading");
  #bar = byId("loading-bar");
  #status = byId("loading-status");
  #failure = byId("loading-failure");
  #hasFailed = false;
  #timer = 0;
  /**
   * Opens the offline copy of an earlier export, while that is possible.
   * @type {(() => unknown) | null}
   */
  openOfflineCopy = null;

  /** @param {Words} words */
  constructor(words) {
    const asked = navigator.languages.map((name) => name.split("-")[0]);
    const language = asked.find((name) => name in words) ?? "en";
    catalogue = words[language];
    this.#root.lang = language;
    for (const rules of this.#root.querySelectorAll("[lang]"))
      rules.toggleAttribute("hidden", rules.getAttribute("lang") !== language);
    this.#root.classList.toggle("returning", Boolean(navigator.serviceWorker?.controller));
  }

  /**
   * @param {number} done Bytes.
   * @param {number} total
   * @param {string} awaited The address of a file that is not yet whole.
   */
  showProgress(done, total, awaited) {
    if (this.#hasFailed) return;
    this.#reportSilenceAfter(STALL_SECONDS, () =>
      describeDownload({ kind: "stalled", url: awaited, detail: "" }),
    );
    const digits = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
    const megabytes = (/** @type {number} */ bytes) =>
      (bytes / 1e6).toLocaleString(this.#root.lang, digits);
    Object.assign(this.#bar, { max: total, value: done });
    this.#status.textContent = tr("Loading the game: {done} of {total} MB", {
      done: megabytes(done),
      total: megabytes(total),
    });
  }

  showStarting() {
    this.#reportSilenceAfter(STARTING_SECONDS, () => tr("The game is taking too long to start."));
    this.#bar.removeAttribute("value");
    this.#status.textContent = tr("Starting the game…");
  }

  /** The page cannot take the focus from behind this screen. A failure brings it back. */
  hide() {
    this.#root.hidden = true;
  }

  finish() {
    clearTimeout(this.#timer);
    this.#root.remove();
  }

  /** @param {unknown} error */
  fail(error) {
    this.#hasFailed = true;
    clearTimeout(this.#timer);
    this.#showFailure(describeError(error));
  }

  /** @param {string} text */
  warn(text) {
    byId("warning").textContent = text;
  }

  /** @param {string} file */
  warnOfNoOfflinePlay(file) {
    this.warn(
      tr("The game will not work offline, as {file} could not be used. Reload to try again.", {
        file,
      }),
    );
  }

  /**
   * Report a long wait. The loading goes on, and any progress removes the report.
   * @param {number} seconds
   * @param {() => string} report
   */
  #reportSilenceAfter(seconds, report) {
    clearTimeout(this.#timer);
    this.#failure.replaceChildren();
    this.#timer = setTimeout(() => this.#showFailure(report()), seconds * 1000);
  }

  /** @param {string} text */
  #showFailure(text) {
    const retry = document.createElement("button");
    retry.textContent = tr("Try again");
    retry.onclick = () => location.reload();
    this.#root.hidden = false;
    this.#failure.replaceChildren(text, retry);
    if (!this.openOfflineCopy) return;
    const fallBack = document.createElement("button");
    fallBack.textContent = tr("Play the offline copy");
    fallBack.onclick = this.openOfflineCopy;
    this.#failure.append(fallBack);
  }
}
