// The store's rows in IndexedDB. Its transactions make every tab and worker take turns.

export class Rows {
  /** Null once the storage has failed. */
  #database;
  // Each write stamps its rows with a higher number, so that others need only read those.
  #latest = 0;

  static async open(name, format, store) {
    const rows = new Rows();
    rows.store = store;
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
    if (rows.#database) rows.#database.onversionchange = ({ target }) => target.close();
    return rows;
  }

  get hasFailed() {
    return this.#database === null;
  }

  /** Bring the store up to date. */
  async read() {
    await this.#transact("readonly", () => {});
  }

  /** Bring the store up to date, call `work`, and keep what that changed, with nobody in between. */
  async write(work) {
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
      const changed = JSON.parse(this.store.changed_rows());
      if (changed.length) this.#latest += 1;
      for (const [folder, name, text] of changed)
        table.put({ folder, name, text, stamp: this.#latest });
    });
    if (!outcome) attempt();
    if (outcome.error) throw outcome.error;
    return outcome.value;
  }

  async #transact(mode, use) {
    if (this.hasFailed) return;
    await new Promise((resolve, reject) => {
      const transaction = this.#database.transaction("rows", mode, { durability: "strict" });
      const table = transaction.objectStore("rows");
      const news = table.index("stamp").getAll(IDBKeyRange.lowerBound(this.#latest, true));
      news.onsuccess = () => {
        this.#latest = news.result.at(-1)?.stamp ?? this.#latest;
        const rows = news.result.map(({ folder, name, text }) => [folder, name, text]);
        this.store.take_rows(JSON.stringify(rows));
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
