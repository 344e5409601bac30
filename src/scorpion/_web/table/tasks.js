// Runs what the player asks for. No caller waits for these tasks, so failures are reported here.

/** @import { GameClient } from "./client.js" */

export class Tasks {
  #client;
  #onError;

  /**
   * @param {GameClient} client
   * @param {(error: unknown) => void} onError
   */
  constructor(client, onError) {
    this.#client = client;
    this.#onError = onError;
  }

  async run(/** @type {() => unknown} */ task) {
    try {
      await task();
    } catch (error) {
      this.#onError(error);
    }
  }

  /** Run a task after the requests that are already in the client's queue. */
  enqueue(/** @type {() => unknown} */ task) {
    return this.run(() => this.#client.enqueue(task));
  }
}
