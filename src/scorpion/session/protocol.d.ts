// Made from protocol.schema.json (84b9b20dded41474) by json-schema-to-typescript.

export type Message = Request | Reply;
export type Request =
  | PlainRequest
  | MoveRequest
  | PickRequest
  | OddsRequest
  | GoToRequest
  | HintRequest
  | NewRequest
  | LoadRequest
  | LookRequest
  | SettingsRequest
  | ImportRequest
  | ListRequest;
export type ListRequest = GamesRequest | StatisticsRequest | LeaderboardRequest | CalendarRequest;

/**
 * A command that takes nothing more.
 */
export interface PlainRequest {
  version?: number | null;
  size?: Size | null;
  language?: string | null;
  played_seconds?: number | null;
  stay_unaided?: boolean | null;
  game?: string | null;
  do:
    | "state"
    | "rules"
    | "undo"
    | "redo"
    | "restart"
    | "pause"
    | "finish"
    | "verdict"
    | "take_back"
    | "solution"
    | "review"
    | "share"
    | "resume"
    | "export"
    | "delete";
}
/**
 * In pixels.
 */
export interface Size {
  width: number;
  height: number;
}
/**
 * Make a move.
 */
export interface MoveRequest {
  version?: number | null;
  size?: Size | null;
  language?: string | null;
  played_seconds?: number | null;
  stay_unaided?: boolean | null;
  game?: string | null;
  from?: Place | TailPlace;
  text?: string;
  row?: number | null;
  to?: Place | TailPlace | null;
  do: "move";
}
/**
 * A column, a cell or the tail.
 */
export interface Place {
  kind: "column" | "cell" | "tail";
  /**
   * From 0. The tail's is 0.
   */
  index: number;
}
/**
 * In a request, the tail needs no index.
 */
export interface TailPlace {
  kind: "tail";
}
/**
 * A click, which picks cards up, moves them or puts them back.
 */
export interface PickRequest {
  version?: number | null;
  size?: Size | null;
  language?: string | null;
  played_seconds?: number | null;
  stay_unaided?: boolean | null;
  game?: string | null;
  held?: Grip | null;
  at?: Place | null;
  row?: number | null;
  one_tap?: boolean | null;
  do: "pick";
}
/**
 * The lowest card in hand.
 */
export interface Grip {
  from: Place;
  row: number;
}
/**
 * Give the player's chances.
 */
export interface OddsRequest {
  version?: number | null;
  size?: Size | null;
  language?: string | null;
  played_seconds?: number | null;
  stay_unaided?: boolean | null;
  game?: string | null;
  ply?: number | null;
  do: "odds";
}
/**
 * Step to a point of the game.
 */
export interface GoToRequest {
  version?: number | null;
  size?: Size | null;
  language?: string | null;
  played_seconds?: number | null;
  stay_unaided?: boolean | null;
  game?: string | null;
  do: "go_to";
  ply: number;
}
/**
 * Suggest a move.
 */
export interface HintRequest {
  version?: number | null;
  size?: Size | null;
  language?: string | null;
  played_seconds?: number | null;
  stay_unaided?: boolean | null;
  game?: string | null;
  safe?: boolean | null;
  do: "hint";
}
/**
 * Deal another game.
 */
export interface NewRequest {
  version?: number | null;
  size?: Size | null;
  language?: string | null;
  played_seconds?: number | null;
  stay_unaided?: boolean | null;
  game?: string | null;
  rules?: string | null;
  date?: string | null;
  deal?: ("winnable" | "easy" | "medium" | "hard" | "any" | "daily") | number | string | null;
  resume?: boolean | null;
  do: "new";
}
/**
 * Take up the game in a share code or link.
 */
export interface LoadRequest {
  version?: number | null;
  size?: Size | null;
  language?: string | null;
  played_seconds?: number | null;
  stay_unaided?: boolean | null;
  game?: string | null;
  ply?: number | null;
  resume?: boolean | null;
  do: "load";
  code: string;
}
/**
 * Show another position, and change nothing.
 */
export interface LookRequest {
  version?: number | null;
  size?: Size | null;
  language?: string | null;
  played_seconds?: number | null;
  stay_unaided?: boolean | null;
  game?: string | null;
  ply?: number | null;
  code?: string | null;
  then?: AskedMove[] | null;
  do: "look";
}
/**
 * A move, given by ``text`` or by ``from``.
 */
export interface AskedMove {
  from?: Place | TailPlace;
  /**
   * As a person types it, such as ``9h on 10h``.
   */
  text?: string;
  /**
   * Which card of a column. By default, the top one.
   */
  row?: number | null;
  /**
   * By default, the obvious place.
   */
  to?: Place | TailPlace | null;
}
/**
 * For a store: read or change the player's settings.
 */
export interface SettingsRequest {
  version?: number | null;
  size?: Size | null;
  language?: string | null;
  played_seconds?: number | null;
  stay_unaided?: boolean | null;
  game?: string | null;
  settings?: {
    [k: string]: unknown;
  } | null;
  do: "settings";
}
/**
 * For a store: take in an export.
 */
export interface ImportRequest {
  version?: number | null;
  size?: Size | null;
  language?: string | null;
  played_seconds?: number | null;
  stay_unaided?: boolean | null;
  game?: string | null;
  do: "import";
  data: {
    [k: string]: unknown;
  };
}
/**
 * For a store: list the player's games.
 */
export interface GamesRequest {
  version?: number | null;
  size?: Size | null;
  language?: string | null;
  played_seconds?: number | null;
  stay_unaided?: boolean | null;
  game?: string | null;
  offset?: number | null;
  with_moves?: boolean | null;
  do: "games";
}
/**
 * For a store: give the player's statistics, for all rules unless ``rules`` is given.
 */
export interface StatisticsRequest {
  version?: number | null;
  size?: Size | null;
  language?: string | null;
  played_seconds?: number | null;
  stay_unaided?: boolean | null;
  game?: string | null;
  rules?: string | null;
  do: "statistics";
}
/**
 * For a store: rank the winners of daily deals.
 */
export interface LeaderboardRequest {
  version?: number | null;
  size?: Size | null;
  language?: string | null;
  played_seconds?: number | null;
  stay_unaided?: boolean | null;
  game?: string | null;
  rules?: string | null;
  date?: string | null;
  offset?: number | null;
  since?: string | null;
  group?: string | number | null;
  do: "leaderboard";
}
/**
 * For a store: list the player's daily deals in a month.
 */
export interface CalendarRequest {
  version?: number | null;
  size?: Size | null;
  language?: string | null;
  played_seconds?: number | null;
  stay_unaided?: boolean | null;
  game?: string | null;
  rules?: string | null;
  date?: string | null;
  do: "calendar";
}
/**
 * The answer to any request. Each command adds a few of the optional keys.
 */
export interface Reply {
  error?: Failure;
  message?: string;
  spoken?: string;
  events?: Event[];
  held?: Held | null;
  rules?: RulesText;
  presets?: RulesText[];
  hint?: Hint;
  odds?: Odds;
  played?: Move[];
  verdict?: "winnable" | "unwinnable" | "unknown";
  review?: Review;
  found?: boolean;
  solution?: Solution | null;
  deal_code?: string;
  game_code?: string;
  deal_link?: string;
  game_link?: string;
  save?: string;
  seen?: State;
  games?: KeptGame[];
  total?: number;
  statistics?: Statistics[];
  leaderboard?: Placing[];
  place?: number | null;
  date?: string;
  calendar?: Calendar;
  settings?: {
    [k: string]: unknown;
  };
  allowed?: ("export" | "import" | "delete")[];
  daily?: "secret" | "public";
  data?: {
    [k: string]: unknown;
  };
  imported?: number;
  /**
   * If false, there is an ``error`` and the game is as it was.
   */
  ok: boolean;
  state: State;
}
/**
 * Why a request is refused.
 *
 * An illegal move has its ``reason``, ``hindrance`` and ``cards``, and an ambiguous one its
 * ``choices``.
 */
export interface Failure {
  message: string;
  spoken: string;
  reason?:
    | "game-over"
    | "no-such-place"
    | "no-card"
    | "face-down"
    | "same-place"
    | "does-not-build"
    | "needs-king"
    | "cell-full"
    | "cell-is-reserve"
    | "not-top-card"
    | "no-tail"
    | "tail-must-wait"
    | "no-target";
  hindrance?: ("covered" | "in-cell" | "already-on" | "same-column" | "needs-parent" | "needs-empty-column") | null;
  cards?: Card[];
  choices?: Step[];
  type:
    | "bad-request"
    | "illegal-move"
    | "ambiguous-move"
    | "stale"
    | "would-aid"
    | "history"
    | "switched-off"
    | "no-winnable-deal"
    | "rules"
    | "deal"
    | "notation"
    | "no-such-game"
    | "no-such-group"
    | "storage";
}
/**
 * A card that is face up.
 */
export interface Card {
  /**
   * From 1 for an ace to 13 for a king.
   */
  rank: number;
  suit: "clubs" | "diamonds" | "hearts" | "spades";
  name: string;
  symbol: string;
  /**
   * Such as ``TH``, to find its picture by.
   */
  key: string;
}
/**
 * A move with its words.
 */
export interface Step {
  message: string;
  spoken: string;
  move: Move;
}
/**
 * A legal move. Add ``"do": "move"`` and send it back to make it.
 */
export interface Move {
  from: Place;
  row: number;
  /**
   * None for dealing the tail.
   */
  to: Place | null;
}
/**
 * A step of a move, with the fields of its class in Python, such as ``CardsMoved``.
 */
export interface Event {
  message: string;
  spoken: string;
  card?: Card;
  cards?: Card[];
  column?: number;
  row?: number;
  source?: Place;
  source_row?: number;
  target?: Place;
  target_row?: number;
  cleared?: boolean;
  type: "cards-moved" | "tail-dealt" | "card-turned-up" | "run-finished" | "run-broken" | "game-won";
}
/**
 * Cards that have been picked up.
 */
export interface Held {
  from: Place;
  row: number;
  message: string;
  spoken: string;
}
/**
 * Rules with how to play them.
 */
export interface RulesText {
  name: string;
  title: string;
  runs: number;
  alternates: boolean;
  paragraphs: string[];
}
/**
 * A move to suggest.
 */
export interface Hint {
  message: string;
  spoken: string;
  move: Move | null;
  reason:
    | "wins"
    | "finishes-run"
    | "turns-up"
    | "empties-column"
    | "builds"
    | "uncovers"
    | "frees-cell"
    | "deals"
    | "prepares"
    | "no-move-helps"
    | "no-gain-found"
    | "cannot-win"
    | "no-win-known"
    | "already-won";
  cards: Card[];
  /**
   * Whether the game is plainly lost.
   */
  lost: boolean;
}
/**
 * The player's chances, with the fields of ``Odds`` in Python.
 */
export interface Odds {
  winnable: number;
  interval: number[];
  known: boolean;
  message: string;
  spoken: string;
  /**
   * The percentage to show, if it is known.
   */
  figure: string | null;
  samples: number;
  undecided: number;
  exact: boolean;
  given_winnable: boolean;
  moves: MoveOdds[];
}
/**
 * The chance after a move.
 */
export interface MoveOdds {
  winnable: number;
  interval: number[];
  known: boolean;
  move: Move;
}
/**
 * The judgement of each move so far.
 */
export interface Review {
  message: string;
  spoken: string;
  start: "winnable" | "unwinnable" | "unknown";
  losing_ply: number | null;
  moves: MoveReview[];
}
/**
 * The judgement of one move.
 */
export interface MoveReview {
  message: string;
  spoken: string;
  move: Move;
  judgement: "good" | "risky" | "unlucky" | "mistake" | "unknown";
  better: Move | null;
}
/**
 * A win. Step through it with ``look``, giving its ``ply`` and some moves as ``then``.
 */
export interface Solution {
  ply: number;
  moves: Step[];
}
/**
 * All that a player may know of a game. Without ``size``, no rectangle is given.
 */
export interface State {
  /**
   * Its id in a store. None without a store, and for a deal that the store has not saved.
   */
  game: string | null;
  /**
   * It rises with each change.
   */
  version: number;
  rules: Rules;
  kind: "winnable" | "easy" | "medium" | "hard" | "any" | "daily" | "numbered" | "loaded";
  /**
   * The day of a daily deal.
   */
  date: string | null;
  /**
   * None without sharing. It is text, since JavaScript would round so long a number.
   */
  number: string | null;
  peeking: boolean;
  sharing: boolean;
  status: "playing" | "won" | "stuck";
  score: number;
  finished_runs: number;
  /**
   * How many moves are made.
   */
  ply: number;
  can_undo: boolean;
  can_redo: boolean;
  /**
   * True whenever ``finish`` would win, or few cards are hidden and a quick search is unsure.
   */
  can_finish: boolean;
  /**
   * Whether ``review`` is allowed. The winner of a secret daily deal may, without ``peeking``.
   */
  can_review: boolean;
  seconds: number;
  clock_running: boolean;
  undos: number;
  hints: number;
  unaided: boolean;
  /**
   * Whether a store's statistics leave the game out.
   */
  practice: boolean;
  marks: Mark[];
  notice: Notice | null;
  moves: Move[];
  places: Pile[];
  cleared: ClearedRun[];
  layout: Layout | null;
}
/**
 * Which game is played.
 */
export interface Rules {
  /**
   * What a request's ``rules`` takes.
   */
  name: string;
  title: string;
  /**
   * How many win the game.
   */
  runs: number;
  /**
   * Whether building alternates colours.
   */
  alternates: boolean;
}
/**
 * Why a game is aided, or why it is practice.
 */
export interface Mark {
  message: string;
  spoken: string;
  kind: "aided" | "practice";
}
/**
 * News that the game is won, stuck or plainly lost.
 */
export interface Notice {
  message: string;
  spoken: string;
  kind: "won" | "stuck" | "dead-end" | "lost";
  /**
   * Those of any knot, in order.
   */
  cards: Card[];
}
/**
 * A place with what lies in it.
 */
export interface Pile {
  place: Place;
  name: string;
  spoken: string;
  rect: Rect | null;
  /**
   * Where a drag counts as dropped on it.
   */
  zone: Rect | null;
  /**
   * Bottom first.
   */
  cards: PileCard[];
}
/**
 * A rectangle, from its top left corner.
 */
export interface Rect {
  width: number;
  height: number;
  x: number;
  y: number;
}
/**
 * A card on the table.
 */
export interface PileCard {
  /**
   * It never changes through the game, and says nothing of the face.
   */
  id: number;
  /**
   * None while it is hidden.
   */
  card: Card | null;
  /**
   * Its name and where it lies.
   */
  spoken: string | null;
  /**
   * The ids of its parents and children that are face up.
   */
  kin: number[];
  rect: Rect | null;
}
/**
 * A run that has left the table.
 */
export interface ClearedRun {
  /**
   * Those of its cards; none if it had left before the game's start.
   */
  ids: number[];
  king: Card;
  rect: Rect | null;
}
/**
 * The table's size. It is taller than was asked for if a column needs that.
 */
export interface Layout {
  width: number;
  height: number;
  /**
   * Where each run goes when it is cleared.
   */
  runs: Rect[];
  labels: Label[];
}
/**
 * A name for the tail, a cell or the runs, with the middle of its top edge.
 */
export interface Label {
  text: string;
  x: number;
  y: number;
}
/**
 * One of a player's games, with the fields of ``KeptGame`` in Python.
 */
export interface KeptGame {
  id: string;
  rules: Rules;
  kind: "winnable" | "easy" | "medium" | "hard" | "any" | "daily" | "numbered" | "loaded";
  /**
   * The day of a daily deal.
   */
  date: string | null;
  /**
   * The deal's number, if it has one and it may be shared.
   */
  number: string | null;
  /**
   * In ISO 8601, such as ``2027-01-31T12:00:00+00:00``.
   */
  dealt_at: string;
  won_at: string | null;
  won: boolean;
  moves: number;
  seconds: number;
  unaided: boolean;
  practice: boolean;
  current: boolean;
}
/**
 * A player's record, with the fields of ``Statistics`` in Python.
 */
export interface Statistics {
  rules: Rules;
  played: number;
  won: number;
  streak: number;
  best_streak: number;
  best_seconds: number | null;
  mean_seconds: number | null;
  daily_streak: number;
  best_daily_streak: number;
}
/**
 * A player's row on a leaderboard, with the fields of ``Placing`` in Python.
 */
export interface Placing {
  place: number;
  /**
   * The name to show, and never an id. Put it into a page as text.
   */
  player: string;
  /**
   * Whether this is the player who asked.
   */
  you: boolean;
  wins: number;
  unaided_wins: number;
  seconds: number;
  moves: number;
  unaided: boolean;
}
/**
 * A month of daily deals.
 */
export interface Calendar {
  today: string;
  streak: number;
  days: Day[];
}
/**
 * A daily deal.
 */
export interface Day {
  date: string;
  game: string | null;
  /**
   * The last three are wins: unaided, aided, and after its day.
   */
  mark: ("begun" | "won" | "aided" | "late") | null;
  /**
   * For a win, a line to paste that gives nothing of the deal away.
   */
  result: string | null;
}
