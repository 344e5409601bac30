-- The tables of a store, for SQLite and for PostgreSQL.
-- Times are seconds since 1970 in UTC, dates are text such as 2027-01-31, and flags are 0 or 1.

-- The store's format number, its secret, and a few other single values.
CREATE TABLE scorpion_meta (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE scorpion_players (
    number {auto_number},
    -- Players are looked up by this digest, because format 1 did not keep most ids.
    id_digest TEXT NOT NULL UNIQUE,
    -- The id is NULL until a player who came from format 1 plays again.
    id TEXT,
    name TEXT,
    listed INTEGER NOT NULL,
    current_game TEXT,
    -- The highest version, and the highest order, that any of the player's games has had.
    last_version BIGINT NOT NULL,
    last_order DOUBLE PRECISION NOT NULL,
    settings TEXT NOT NULL
);
CREATE INDEX scorpion_players_unlisted ON scorpion_players (number) WHERE listed = 0;

CREATE TABLE scorpion_games (
    player BIGINT NOT NULL,
    id TEXT NOT NULL,
    rules TEXT NOT NULL,
    kind TEXT NOT NULL,
    -- The day of a daily deal.
    date TEXT,
    -- Deal numbers have up to 21 digits, so they are text.
    deal_number TEXT,
    -- Games that start from the same position have the same digest.
    start_digest TEXT NOT NULL,
    dealt_at DOUBLE PRECISION NOT NULL,
    won_at DOUBLE PRECISION,
    has_move INTEGER NOT NULL,
    -- The number of moves that are made now, or that were made at the win.
    moves BIGINT NOT NULL,
    seconds DOUBLE PRECISION NOT NULL,
    -- The time up to which the seconds are counted, or NULL if the clock is stopped.
    running_at DOUBLE PRECISION,
    -- The end of a secret daily deal's day, if the game was dealt on that day.
    unpausable_until DOUBLE PRECISION,
    version BIGINT NOT NULL,
    undos BIGINT NOT NULL,
    hints BIGINT NOT NULL,
    unaided INTEGER NOT NULL,
    practice INTEGER NOT NULL,
    -- An order is a time that rises for each player, even if the host's clock is set back.
    -- The streak order is that of the win, or that of the deal until there is a win.
    dealt_order DOUBLE PRECISION NOT NULL,
    streak_order DOUBLE PRECISION NOT NULL,
    won_on_its_day INTEGER NOT NULL,
    -- An imported game cannot rank, and nor can a second try after the player was deleted.
    may_rank INTEGER NOT NULL,
    -- The time on the leaderboard, or NULL if the game is not on one. It differs from the game's
    -- own seconds only for a win that came from format 1.
    board_seconds DOUBLE PRECISION,
    board_whole_seconds BIGINT,
    -- The game as saved-game text, with its hidden cards.
    save TEXT NOT NULL,
    PRIMARY KEY (player, id)
);
CREATE INDEX scorpion_games_by_order ON scorpion_games (player, dealt_order, id, has_move);
CREATE INDEX scorpion_games_by_start ON scorpion_games (player, start_digest);
CREATE INDEX scorpion_games_by_time ON scorpion_games (dealt_at);
CREATE INDEX scorpion_games_daily ON scorpion_games (player, rules, date, won_on_its_day)
    WHERE date IS NOT NULL;
CREATE INDEX scorpion_games_ranked
    ON scorpion_games (rules, date, unaided DESC, board_whole_seconds, won_at, player, moves)
    WHERE board_whole_seconds IS NOT NULL;

-- Each daily deal that has been dealt. A row never changes.
CREATE TABLE scorpion_daily_deals (
    date TEXT NOT NULL,
    rules TEXT NOT NULL,
    deal_number TEXT NOT NULL,
    is_secret INTEGER NOT NULL,
    ends_at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (date, rules)
);
CREATE INDEX scorpion_daily_deals_by_end ON scorpion_daily_deals (ends_at);

-- A deleted player's try at a daily deal. The row is removed once that deal's day has ended.
CREATE TABLE scorpion_deleted_tries (
    digest TEXT PRIMARY KEY,
    ends_at DOUBLE PRECISION NOT NULL
);

CREATE TABLE scorpion_group_members (
    player BIGINT NOT NULL,
    group_id TEXT NOT NULL,
    PRIMARY KEY (player, group_id)
);
CREATE INDEX scorpion_group_members_by_group ON scorpion_group_members (group_id, player);

-- Totals from the page of release 1.1, which did not keep the games behind them.
CREATE TABLE scorpion_old_totals (
    player BIGINT NOT NULL,
    digest TEXT NOT NULL,
    rules TEXT NOT NULL,
    played BIGINT NOT NULL,
    won BIGINT NOT NULL,
    streak BIGINT NOT NULL,
    best_streak BIGINT NOT NULL,
    best_seconds DOUBLE PRECISION,
    PRIMARY KEY (player, digest)
);
