// The player's settings. A change applies at once, and is sent again until the store has it.

/** @import { Reply } from "../table/protocol.js" */

/** @typedef {Record<string, unknown>} Values */

const RETRY_SECONDS = 3;

export class Settings {
  /** @type {NonNullable<Reply["allowed"]>} */
  allowed = [];
  /** @type {Reply["daily"]} */
  daily;
  /** @type {Values} */
  #saved = {};
  /** @type {Values} */
  #unsaved = {};
  #retry = 0;
  #send;
  #apply;

  /**
   * @param {(changes: Values) => Promise<Reply> | null} send It gives null if there is no store.
   * @param {() => Promise<void>} apply Called whenever the values may have changed.
   */
  constructor(send, apply) {
    this.#send = send;
    this.#apply = apply;
  }

  get values() {
    return { ...this.#saved, ...this.#unsaved };
  }

  /** Save the changes, if any, and read the other settings from the store. */
  async update(/** @type {Values} */ changes = {}) {
    clearTimeout(this.#retry);
    Object.assign(this.#unsaved, changes);
    const sent = { ...this.#unsaved };
    const sending = this.#send(sent);
    if (sending) {
      const reply = await sending.catch(() => null);
      if (reply && reply.error?.type !== "storage") this.#settle(sent, reply);
      else this.#retry = setTimeout(() => this.update(), RETRY_SECONDS * 1000);
    }
    await this.#apply();
  }

  /**
   * Take the store's answer. A change that the store refused is dropped.
   * @param {Values} sent
   * @param {Reply} reply
   */
  #settle(sent, reply) {
    for (const [name, value] of Object.entries(sent))
      if (this.#unsaved[name] === value) delete this.#unsaved[name];
    this.#saved = reply.settings ?? this.#saved;
    this.allowed = reply.allowed ?? this.allowed;
    this.daily = reply.daily ?? this.daily;
  }
}
