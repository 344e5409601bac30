// What is kept between visits: the game, the one before it, the settings and the statistics.

import { say } from "./dom.js";

export class Record {
  constructor(backend, kept) {
    this.backend = backend;
    // A game is its snapshot, and whether the statistics have counted it.
    this.data = { stamp: 0, game: null, previous: null, settings: {}, statistics: {}, ...kept };
  }

  get settings() {
    return this.data.settings;
  }

  save() {
    this.data.stamp = Math.max(this.data.stamp + 1, Date.now());
    this.backend.save(this.data).catch(() => say({ message: "the game could not be saved" }));
  }

  /** Whether another tab has played on since this one last did. */
  async isStale() {
    const kept = await this.backend.load().catch(() => ({}));
    return kept.stamp > this.data.stamp;
  }

  /** Count the game on the table as won or given up, unless it is counted already. */
  count(state) {
    const { game, statistics } = this.data;
    if (game.isCounted) return;
    game.isCounted = true;
    statistics[state.rules.title] ??= {
      played: 0,
      won: 0,
      streak: 0,
      bestStreak: 0,
      bestTime: null,
    };
    const row = statistics[state.rules.title];
    const isWon = state.status === "won";
    row.played += 1;
    row.won += isWon ? 1 : 0;
    row.streak = isWon ? row.streak + 1 : 0;
    row.bestStreak = Math.max(row.bestStreak, row.streak);
    if (isWon) row.bestTime = Math.min(row.bestTime ?? Infinity, game.snapshot.seconds);
  }
}
