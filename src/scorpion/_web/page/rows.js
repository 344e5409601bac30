// The store's rows in IndexedDB. Its transactions make every tab and worker take turns.

/** @typedef {{ take_rows(rows: string): void, changed_rows(): string }} Store */

export class Rows {
  /** @type {IDBDatabase | null} Null once the storage has failed. */
  #database = null;
  #store;
  // Each write stamps its rows with a higher number, so that others need only read those.
  #latest = 0;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
  }

  /**
   * @param {string} name
   * @param {number} format
   * @param {Store} store
   */
  static async open(name, format, store) {
    const rows = new Rows(store);
    rows.#database = await new Promise((resolve, reject) => {
      const opening = indexedDB.open(name, format);
      opening.onupgradeneeded = () =>
        opening.result
          .createObjectStore("rows", { keyPath: ["folder", "name"] })
          .createIndex("stamp", "stamp");
      opening.onsuccess = () => resolve(opening.result);
      opening.onerror = reject;
    }).catch(() => null);
    // An open connection would hold up a newer release's upgrade.
    const database = rows.#database;
    if (database) database.onversionchange = () => database.close();
    return rows;
  }

  get hasFailed() {
    return this.#database === null;
  }

  /** Bring the store up to date. */
  async read() {
    await this.#transact("readonly", () => {});
  }

  /**
   * Bring the store up to date, call `work`, and keep what that changed, with nobody in between.
   * @param {() => any} work
   */
  async write(work) {
    /** @type {{ value?: any, error?: unknown } | undefined} */
    let outcome;
    const attempt = () => {
      try {
        outcome = { value: work() };
      } catch (error) {
        outcome = { error };
      }
    };
    await this.#transact("readwrite", (table) => {
      attempt();
      const changed = JSON.parse(this.#store.changed_rows());
      if (changed.length) this.#latest += 1;
      for (const [folder, name, text] of changed)
        table.put({ folder, name, text, stamp: this.#latest });
    });
    if (!outcome) attempt();
    if (outcome?.error) throw outcome.error;
    return outcome?.value;
  }

  /**
   * @param {IDBTransactionMode} mode
   * @param {(table: IDBObjectStore) => void} use
   */
  async #transact(mode, use) {
    const database = this.#database;
    if (!database) return;
    await new Promise((resolve, reject) => {
      const transaction = database.transaction("rows", mode, { durability: "strict" });
      const table = transaction.objectStore("rows");
      const news = table.index("stamp").getAll(IDBKeyRange.lowerBound(this.#latest, true));
      news.onsuccess = () => {
        this.#latest = news.result.at(-1)?.stamp ?? this.#latest;
        const rows = news.result.map(({ folder, name, text }) => [folder, name, text]);
        this.#store.take_rows(JSON.stringify(rows));
        try {
          use(table);
        } catch {
          transaction.abort();
        }
      };
      transaction.oncomplete = resolve;
      transaction.onabort = reject;
    }).catch(() => {
      this.#database = null;
    });
  }
}
