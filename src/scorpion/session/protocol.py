"""The JSON of a session and a store, as types. Start from :data:`Request` and :class:`Reply`.

The JSON Schema and the TypeScript declarations are made from these.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from typing import TypedDict
else:
    try:  # Before Python 3.12, pydantic takes only this one, and brings it along.
        from typing_extensions import TypedDict
    except ImportError:
        from typing import TypedDict

DealChoice = Literal["winnable", "easy", "medium", "hard", "any", "daily"]
DealKind = Literal[DealChoice, "numbered", "loaded"]
Verdict = Literal["winnable", "unwinnable", "unknown"]


class Place(TypedDict):
    """A column, a cell or the tail."""

    kind: Literal["column", "cell", "tail"]
    index: int
    """From 0. The tail's is 0."""


class TailPlace(TypedDict):
    """In a request, the tail needs no index."""

    kind: Literal["tail"]


_MoveSource = TypedDict("_MoveSource", {"from": Place})


class Grip(_MoveSource):
    """The lowest card in hand."""

    row: int


class Move(Grip):
    """A legal move. Add ``"do": "move"`` and send it back to make it."""

    to: Place | None
    """None for dealing the tail."""


class Card(TypedDict):
    """A card that is face up."""

    rank: int
    """From 1 for an ace to 13 for a king."""
    suit: Literal["clubs", "diamonds", "hearts", "spades"]
    name: str
    symbol: str
    key: str
    """Such as ``TH``, to find its picture by."""


class Words(TypedDict):
    """Something to tell the player. It can quote what was sent, so put it into a page as text."""

    message: str
    spoken: str
    """The same for a screen reader."""


class Held(Grip, Words):
    """Cards that have been picked up."""


class Size(TypedDict):
    """In pixels."""

    width: float
    height: float


class Rect(Size):
    """A rectangle, from its top left corner."""

    x: float
    y: float


class Label(TypedDict):
    """A name for the tail, a cell or the runs, with the middle of its top edge."""

    text: str
    x: float
    y: float


class Layout(Size):
    """The table's size. It is taller than was asked for if a column needs that."""

    runs: list[Rect]
    """Where each run goes when it is cleared."""
    labels: list[Label]


class PileCard(TypedDict):
    """A card on the table."""

    id: int
    """It never changes through the game, and says nothing of the face."""
    card: Card | None
    """None while it is hidden."""
    spoken: str | None
    """Its name and where it lies."""
    kin: list[int]
    """The ids of its parents and children that are face up."""
    rect: Rect | None


class Pile(TypedDict):
    """A place with what lies in it."""

    place: Place
    name: str
    spoken: str
    rect: Rect | None
    zone: Rect | None
    """Where a drag counts as dropped on it."""
    cards: list[PileCard]
    """Bottom first."""


class ClearedRun(TypedDict):
    """A run that has left the table."""

    ids: list[int]
    """Those of its cards; none if it had left before the game's start."""
    king: Card
    rect: Rect | None


class Rules(TypedDict):
    """Which game is played."""

    name: str
    """What a request's ``rules`` takes."""
    title: str
    runs: int
    """How many win the game."""
    alternates: bool
    """Whether building alternates colours."""


class RulesText(Rules):
    """Rules with how to play them."""

    paragraphs: list[str]


class Notice(Words):
    """News that the game is won, stuck or plainly lost."""

    kind: Literal["won", "stuck", "dead-end", "lost"]
    cards: list[Card]
    """Those of any knot, in order."""


class Mark(Words):
    """Why a game is aided, or why it is practice."""

    kind: Literal["aided", "practice"]


class State(TypedDict):
    """All that a player may know of a game. Without ``size``, no rectangle is given."""

    game: str | None
    """Its id in a store. None without a store, and for a deal that the store has not saved."""
    version: int
    """It rises with each change."""
    rules: Rules
    kind: DealKind
    date: str | None
    """The day of a daily deal."""
    number: str | None
    """None without sharing. It is text, since JavaScript would round so long a number."""
    peeking: bool
    sharing: bool
    status: Literal["playing", "won", "stuck"]
    score: int
    finished_runs: int
    ply: int
    """How many moves are made."""
    can_undo: bool
    can_redo: bool
    can_finish: bool
    """True whenever ``finish`` would win, or few cards are hidden and a quick search is unsure."""
    can_review: bool
    """Whether ``review`` is allowed. The winner of a secret daily deal may, without ``peeking``."""
    seconds: int
    clock_running: bool
    undos: int
    hints: int
    unaided: bool
    practice: bool
    """Whether a store's statistics leave the game out."""
    marks: list[Mark]
    notice: Notice | None
    moves: list[Move]
    places: list[Pile]
    cleared: list[ClearedRun]
    layout: Layout | None


class _EventFields(TypedDict, total=False):
    card: Card
    cards: list[Card]
    column: int
    row: int
    source: Place
    source_row: int
    target: Place
    target_row: int
    cleared: bool


class Event(Words, _EventFields):
    """A step of a move, with the fields of its class in Python, such as ``CardsMoved``."""

    type: Literal[
        "cards-moved", "tail-dealt", "card-turned-up", "run-finished", "run-broken", "game-won"
    ]


class Hint(Words):
    """A move to suggest."""

    move: Move | None
    reason: Literal[
        "wins",
        "finishes-run",
        "turns-up",
        "empties-column",
        "builds",
        "uncovers",
        "frees-cell",
        "deals",
        "prepares",
        "no-move-helps",
        "no-gain-found",
        "cannot-win",
        "no-win-known",
        "already-won",
    ]
    cards: list[Card]
    lost: bool
    """Whether the game is plainly lost."""


class Chance(TypedDict):
    """A share of the guesses at the hidden cards, from 0 to 1."""

    winnable: float
    interval: list[float]
    """The two ends of its 95% interval."""
    known: bool
    """If false, show no figure."""


class MoveOdds(Chance):
    """The chance after a move."""

    move: Move


class Odds(Chance, Words):
    """The player's chances, with the fields of ``Odds`` in Python."""

    figure: str | None
    """The percentage to show, if it is known."""
    samples: int
    undecided: int
    exact: bool
    given_winnable: bool
    moves: list[MoveOdds]


class Step(Words):
    """A move with its words."""

    move: Move


class Solution(TypedDict):
    """A win. Step through it with ``look``, giving its ``ply`` and some moves as ``then``."""

    ply: int
    moves: list[Step]


class MoveReview(Step):
    """The judgement of one move."""

    judgement: Literal["good", "risky", "unlucky", "mistake", "unknown"]
    better: Move | None


class Review(Words):
    """The judgement of each move so far."""

    start: Verdict
    losing_ply: int | None
    moves: list[MoveReview]


class KeptGame(TypedDict):
    """One of a player's games, with the fields of ``KeptGame`` in Python."""

    id: str
    rules: Rules
    kind: DealKind
    date: str | None
    """The day of a daily deal."""
    number: str | None
    """The deal's number, if it has one and it may be shared."""
    dealt_at: str
    """In ISO 8601, such as ``2027-01-31T12:00:00+00:00``."""
    won_at: str | None
    won: bool
    moves: int
    seconds: int
    unaided: bool
    practice: bool
    current: bool


class Statistics(TypedDict):
    """A player's record, with the fields of ``Statistics`` in Python."""

    rules: Rules
    played: int
    won: int
    streak: int
    best_streak: int
    best_seconds: int | None
    mean_seconds: int | None
    daily_streak: int
    best_daily_streak: int


class Placing(TypedDict):
    """A player's row on a leaderboard, with the fields of ``Placing`` in Python."""

    place: int
    player: str
    """The name to show, and never an id. Put it into a page as text."""
    you: bool
    """Whether this is the player who asked."""
    wins: int
    unaided_wins: int
    seconds: int
    moves: int
    unaided: bool


class Day(TypedDict):
    """A daily deal."""

    date: str
    game: str | None
    mark: Literal["begun", "won", "aided", "late"] | None
    """The last three are wins: unaided, aided, and after its day."""
    result: str | None
    """For a win, a line to paste that gives nothing of the deal away."""


class Calendar(TypedDict):
    """A month of daily deals."""

    today: str
    streak: int
    days: list[Day]


class _ErrorFacts(TypedDict, total=False):
    reason: Literal[
        "game-over",
        "no-such-place",
        "no-card",
        "face-down",
        "same-place",
        "does-not-build",
        "needs-king",
        "cell-full",
        "cell-is-reserve",
        "not-top-card",
        "no-tail",
        "tail-must-wait",
        "no-target",
    ]
    hindrance: (
        Literal[
            "covered", "in-cell", "already-on", "same-column", "needs-parent", "needs-empty-column"
        ]
        | None
    )
    cards: list[Card]
    choices: list[Step]


class Failure(Words, _ErrorFacts):
    """Why a request is refused.

    An illegal move has its ``reason``, ``hindrance`` and ``cards``, and an ambiguous one its
    ``choices``.
    """

    type: Literal[
        "bad-request",
        "illegal-move",
        "ambiguous-move",
        "stale",
        "would-aid",
        "history",
        "switched-off",
        "no-winnable-deal",
        "rules",
        "deal",
        "notation",
        "no-such-game",
        "no-such-group",
        "storage",
    ]


class _Additions(TypedDict, total=False):
    error: Failure
    message: str
    spoken: str
    events: list[Event]
    held: Held | None
    rules: RulesText
    presets: list[RulesText]
    hint: Hint
    odds: Odds
    played: list[Move]
    verdict: Verdict
    review: Review
    found: bool
    solution: Solution | None
    deal_code: str
    game_code: str
    deal_link: str
    game_link: str
    save: str
    seen: State
    games: list[KeptGame]
    total: int
    statistics: list[Statistics]
    leaderboard: list[Placing]
    place: int | None
    date: str
    calendar: Calendar
    settings: dict[str, Any]
    allowed: list[Literal["export", "import", "delete"]]
    daily: Literal["secret", "public"]
    data: dict[str, Any]
    imported: int


class Reply(_Additions):
    """The answer to any request. Each command adds a few of the optional keys."""

    ok: bool
    """If false, there is an ``error`` and the game is as it was."""
    state: State


class _Asked(TypedDict, total=False):
    version: int | None
    """That of the state that it is meant for. It is refused if the game has changed since."""
    size: Size | None
    """Of the table, to get rectangles."""
    language: str | None
    """Such as ``de``. By default, the one in force."""
    played_seconds: float | None
    """The game's whole time by the client's count. Without it, the server guesses the time."""
    stay_unaided: bool | None
    """Refuse the request with the error ``would-aid`` if it would make an unaided game aided."""
    game: str | None
    """For a store: which of the player's games, if not the current one."""


class PlainRequest(_Asked):
    """A command that takes nothing more."""

    do: Literal[
        "state",
        "rules",
        "undo",
        "redo",
        "restart",
        "pause",
        "finish",
        "verdict",
        "take_back",
        "solution",
        "review",
        "share",
        "resume",
        "export",
        "delete",
    ]


_AimedFrom = TypedDict("_AimedFrom", {"from": Place | TailPlace}, total=False)


class AskedMove(_AimedFrom, total=False):
    """A move, given by ``text`` or by ``from``."""

    text: str
    """As a person types it, such as ``9h on 10h``."""
    row: int | None
    """Which card of a column. By default, the top one."""
    to: Place | TailPlace | None
    """By default, the obvious place."""


class MoveRequest(_Asked, AskedMove):
    """Make a move."""

    do: Literal["move"]


class _PickOptions(_Asked, total=False):
    held: Grip | None
    at: Place | None
    """What was clicked. None is the felt."""
    row: int | None
    one_tap: bool | None
    """Move a card at once, in place of picking it up."""


class PickRequest(_PickOptions):
    """A click, which picks cards up, moves them or puts them back."""

    do: Literal["pick"]


class GoToRequest(_Asked):
    """Step to a point of the game."""

    do: Literal["go_to"]
    ply: int


class _HintOptions(_Asked, total=False):
    safe: bool | None
    """Peek, and keep the win."""


class HintRequest(_HintOptions):
    """Suggest a move."""

    do: Literal["hint"]


class _Ruled(_Asked, total=False):
    rules: str | None
    """By default, the game's."""


class _Dated(_Ruled, total=False):
    date: str | None
    """Such as ``2027-01-31``. By default, today."""


class _NewOptions(_Dated, total=False):
    deal: DealChoice | int | str | None
    """A kind, a deal number, or a share code or link."""
    resume: bool | None
    """With a share code or link, as for ``load``."""


class NewRequest(_NewOptions):
    """Deal another game."""

    do: Literal["new"]


class _AtPly(_Asked, total=False):
    ply: int | None
    """After how many moves. By default, all that are made."""


class OddsRequest(_AtPly):
    """Give the player's chances."""

    do: Literal["odds"]


class _LoadOptions(_AtPly, total=False):
    resume: bool | None
    """For a store: go back to the player's own game, if the code is that game or its start."""


class LoadRequest(_LoadOptions):
    """Take up the game in a share code or link."""

    do: Literal["load"]
    code: str


class _LookOptions(_AtPly, total=False):
    code: str | None
    """A share code or link, to show instead of this game."""
    then: list[AskedMove] | None
    """Moves to show the end of. That is a peek."""


class LookRequest(_LookOptions):
    """Show another position, and change nothing."""

    do: Literal["look"]


class _Paged(_Asked, total=False):
    offset: int | None
    """How many rows to skip."""


class _GamesOptions(_Paged, total=False):
    with_moves: bool | None
    """Leave out the deals in which no move was made."""


class GamesRequest(_GamesOptions):
    """For a store: list the player's games."""

    do: Literal["games"]


class StatisticsRequest(_Ruled):
    """For a store: give the player's statistics, for all rules unless ``rules`` is given."""

    do: Literal["statistics"]


class _LeaderboardOptions(_Dated, _Paged, total=False):
    since: str | None
    """The first day that it covers. The last is ``date``."""
    group: str | int | None
    """One of the player's groups, to limit it to."""


class LeaderboardRequest(_LeaderboardOptions):
    """For a store: rank the winners of daily deals."""

    do: Literal["leaderboard"]


class CalendarRequest(_Dated):
    """For a store: list the player's daily deals in a month."""

    do: Literal["calendar"]


#: A request for one of a store's lists.
ListRequest = GamesRequest | StatisticsRequest | LeaderboardRequest | CalendarRequest


class _SettingsOptions(_Asked, total=False):
    settings: dict[str, Any] | None
    """The keys to set. None removes one."""


class SettingsRequest(_SettingsOptions):
    """For a store: read or change the player's settings."""

    do: Literal["settings"]


class ImportRequest(_Asked):
    """For a store: take in an export."""

    do: Literal["import"]
    data: dict[str, Any]


#: Any request.
Request = (
    PlainRequest
    | MoveRequest
    | PickRequest
    | OddsRequest
    | GoToRequest
    | HintRequest
    | NewRequest
    | LoadRequest
    | LookRequest
    | ListRequest
    | SettingsRequest
    | ImportRequest
)

# Pydantic would otherwise drop a misspelt key in silence, and a session refuses one.
for _root in (_Asked, _Additions):
    setattr(_root, "__pydantic_config__", {"extra": "forbid", "use_attribute_docstrings": True})  # noqa: B010
