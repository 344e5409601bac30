// Keeps the store's SQLite file in IndexedDB, as numbered blocks. IndexedDB runs one write
// transaction at a time, so all tabs and workers take turns.

/**
 * @typedef {object} Store The Python side, in `_in_browser.py`.
 * @property {(blocks: string) => void} take_blocks
 * @property {() => string} changed_blocks
 * @property {() => void} forget_blocks
 * @property {() => boolean} is_from_newer_release
 */

// Version 1 held the rows of release 1.2. Their table stays until a migration has emptied it.
const VERSION = 2;

export class Blocks {
  /** While the storage fails, the games are kept in memory. */
  hasFailed = false;
  /** Whether a newer release has upgraded the storage, so that this one must leave it alone. */
  isOutdated = false;
  /** @type {IDBDatabase | null} */
  #database = null;
  #name;
  #store;
  // Each write stamps its blocks with a higher number, so that others read only the newer blocks.
  #stamp = 0;
  /** The highest stamp that the storage is known to have. A failure does not reset it. */
  #lastStamp = 0;

  /**
   * @param {string} name
   * @param {Store} store
   */
  constructor(name, store) {
    this.#name = name;
    this.#store = store;
  }

  /** Bring the store up to date. */
  async read() {
    // If the browser has dropped the connection, the second try opens a new one.
    for (let tries = 0; tries < 2 && !this.hasFailed; tries++) {
      if (await this.#transact("readonly", () => {})) return;
    }
    this.hasFailed = true;
  }

  /**
   * Bring the store up to date, call `work`, and save what it changed, with no other tab between.
   * @template T
   * @param {(oldRows: string) => T} work It gets the rows of release 1.2, if any are left.
   * @returns {Promise<{ isSaved: boolean, value?: T }>} It has no value if `work` was not called.
   */
  async write(work) {
    if (this.hasFailed) {
      const value = work("[]");
      return { isSaved: await this.#resumeSaving(), value };
    }
    /** @type {T | undefined} */
    let value;
    /** @type {unknown} */
    let workError;
    const isSaved = await this.#transact("readwrite", (transaction, oldRows) => {
      try {
        value = work(oldRows);
      } catch (error) {
        workError = error;
        throw error;
      }
      this.#putChanges(transaction.objectStore("blocks"));
      if (oldRows !== "[]") transaction.objectStore("rows").clear();
    });
    if (workError) throw workError;
    return { isSaved, value };
  }

  /** Save the whole store again, unless that would overwrite what another tab has saved since. */
  async #resumeSaving() {
    if (this.isOutdated) return false;
    const use = (/** @type {IDBTransaction} */ transaction, /** @type {string} */ oldRows) => {
      if (oldRows !== "[]") throw new Error("the rows of release 1.2 are not migrated yet");
      this.#store.forget_blocks();
      this.#putChanges(transaction.objectStore("blocks"));
    };
    this.#stamp = this.#lastStamp;
    this.hasFailed = !(await this.#transact("readwrite", use));
    return !this.hasFailed;
  }

  #putChanges(/** @type {IDBObjectStore} */ table) {
    const changed = JSON.parse(this.#store.changed_blocks());
    if (changed.length) this.#stamp += 1;
    for (const [index, text] of changed) table.put({ index, text, stamp: this.#stamp });
  }

  /**
   * @param {IDBTransactionMode} mode
   * @param {(transaction: IDBTransaction, oldRows: string) => void} use
   * @returns {Promise<boolean>} Whether the transaction was committed.
   */
  async #transact(mode, use) {
    try {
      this.#database ??= await this.#connect();
      const transaction = this.#database.transaction(["blocks", "rows"], mode, {
        durability: "strict",
      });
      await this.#run(transaction, use);
      this.#lastStamp = this.#stamp;
      return true;
    } catch (error) {
      this.isOutdated ||= error instanceof DOMException && error.name === "VersionError";
      // What the storage holds is now unknown, so the next transaction reads all of it.
      this.#database?.close();
      this.#database = null;
      this.#stamp = 0;
      this.#store.forget_blocks();
      return false;
    }
  }

  /**
   * @param {IDBTransaction} transaction
   * @param {(transaction: IDBTransaction, oldRows: string) => void} use
   */
  #run(transaction, use) {
    const newer = IDBKeyRange.lowerBound(this.#stamp, true);
    const blocks = transaction.objectStore("blocks").index("stamp").getAll(newer);
    const rows = transaction.objectStore("rows").getAll();
    rows.onsuccess = () => {
      try {
        this.#take(blocks.result);
        const oldRows = rows.result.map(({ folder, name, text }) => [folder, name, text ?? null]);
        use(transaction, JSON.stringify(oldRows));
      } catch {
        transaction.abort();
      }
    };
    return new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = reject;
    });
  }

  #take(/** @type {{ index: number, text: string, stamp: number }[]} */ blocks) {
    if (!blocks.length) return;
    if (this.hasFailed) throw new Error("these blocks would replace the games in memory");
    this.#stamp = blocks[blocks.length - 1].stamp;
    this.#store.take_blocks(JSON.stringify(blocks.map(({ index, text }) => [index, text])));
    this.isOutdated = this.#lastStamp > 0 && this.#store.is_from_newer_release();
    if (this.isOutdated) throw new Error("the store has a newer format");
  }

  /** @returns {Promise<IDBDatabase>} */
  #connect() {
    return new Promise((resolve, reject) => {
      const opening = indexedDB.open(this.#name, VERSION);
      opening.onupgradeneeded = () => {
        const database = opening.result;
        if (!database.objectStoreNames.contains("rows"))
          database.createObjectStore("rows", { keyPath: ["folder", "name"] });
        database.createObjectStore("blocks", { keyPath: "index" }).createIndex("stamp", "stamp");
      };
      opening.onsuccess = () => {
        // An open connection would hold up a later release's upgrade.
        opening.result.onversionchange = () => opening.result.close();
        resolve(opening.result);
      };
      opening.onerror = () => reject(opening.error);
    });
  }
}
