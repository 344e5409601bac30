"""A player who presses anything, in two tabs and with slow replies, and checks the record."""

import contextlib
import gettext
import random
from pathlib import Path

from playwright.sync_api import Error, expect

import scorpion
from scorpion import Game
from scorpion.solver import solve

from ..kit.games import played
from ..kit.store import line_of
from .player import CALM, DESKTOP, PHONE, Player

GERMAN = gettext.translation("scorpion", Path(scorpion.__file__).with_name("locale"), ["de"])


def in_both_languages(*names):
    return {*names, *map(GERMAN.gettext, names)}


NEVER = in_both_languages("Reset")
GOING_BACK = in_both_languages("Undo", "Restart this deal", "Take me back", "Go back")
YES = in_both_languages("Do it anyway", "Go back", "Show the odds anyway")
ANY_CONTROL = """(share) => {
    const dialog = document.querySelector("dialog[open]");
    const { shadowRoot } = document.querySelector("scorpion-table");
    const roots = dialog ? [dialog] : [document, shadowRoot];
    const kinds = "button:not([aria-disabled=true]), summary, select, input:not([type=text])";
    const all = roots.flatMap((root) => [...root.querySelectorAll(kinds)]);
    const visible = all.filter((each) => each.checkVisibility({ visibilityProperty: true }));
    return visible[Math.floor(share * visible.length)];
}"""

# This delays each request and each reply, and keeps the page's own function for the checks.
SLOW_REPLIES = """(seed) => {
    window.pending = 0;
    const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
    const wait = () => new Promise((go) => setTimeout(go, random() < 0.15 ? random() * 400 : 0));
    const define = customElements.define.bind(customElements);
    customElements.define = (name, type) => {
        const { get, set } = Object.getOwnPropertyDescriptor(type.prototype, "handle");
        function setSlowly(handle) {
            window.askAtOnce = handle;
            set.call(this, async (request) => {
                const count = request.do === "odds" ? 0 : 1;
                pending += count;
                try {
                    await wait();
                    return await handle(request);
                } finally {
                    await wait();
                    pending -= count;
                }
            });
        }
        Object.defineProperty(type.prototype, "handle", { get, set: setSlowly });
        define(name, type);
    };
}"""
UNTIL_QUIET = """async () => {
    for (let quiet = 0; quiet < 3; quiet = pending ? 0 : quiet + 1)
        await new Promise((go) => setTimeout(go, 25));
}"""


class RandomPlayer:
    def __init__(self, browser, url, seed):
        self.random = random.Random(seed)
        self.context = browser.new_context(
            **self.random.choice([DESKTOP, PHONE]), **CALM, timezone_id="UTC"
        )
        self.context.add_init_script(f"({SLOW_REPLIES})({seed + 12345})")
        self.tabs = [Player(self.context, url, None)]
        self.tab = self.tabs[0]
        self.steps = []
        self.games = {}
        self.is_quiet = True
        #: The games in which the player has gone back since all replies were in.
        self.gone_back = set()
        self.has_said_yes = False
        #: A yes to the odds holds for the rest of that game.
        self.agreed = set()

    def run(self, count):
        actions = {
            self.press_anything: 50,
            self.move: 20,
            self.press_a_key: 6,
            self.play_on_well: 5,
            self.deal_the_daily: 4,
            self.open_a_link: 8,
            self.reload: 2,
            self.change_tabs: 5,
        }
        try:
            for action in self.random.choices(list(actions), list(actions.values()), k=count):
                self.steps.append(action.__name__)
                action()
                self.check()
        except (AssertionError, Error) as error:
            raise AssertionError(f"{error}\nafter: {self.steps[-25:]}") from error
        finally:
            self.context.close()

    def table(self, script, argument=None):
        return self.tab.page.locator("scorpion-table").evaluate(script, argument)

    def note(self, name):
        """Remember what the control allows. While replies are due, another game may be shown."""
        self.steps[-1] += f" {name}"
        shown = self.table("(table) => table.shown?.game")
        if name in GOING_BACK | YES:
            self.gone_back.add(shown if self.is_quiet else "any")
        if name in YES:
            self.has_said_yes = True
            self.agreed.add(shown)

    def press_anything(self):
        page = self.tab.page
        control = page.evaluate_handle(ANY_CONTROL, self.random.random()).as_element()
        if not control:
            return
        name, choices = control.evaluate("(it) => [it.textContent.trim(), it.options?.length]")
        if name in NEVER:
            return
        self.note(name[:40])
        # A late reply may take the control away or cover it, and then a person misses it too.
        with contextlib.suppress(Error):
            if choices:
                control.select_option(index=self.random.randrange(choices), timeout=500)
            else:
                control.click(click_count=self.random.choice([1, 1, 1, 2]), timeout=500)

    def press_a_key(self):
        key = self.random.choice(["u", "r", "h", "f", "v", "n", "Escape"])
        self.note("Undo" if key == "u" else key)
        self.tab.page.keyboard.press(key)

    def move(self):
        self.table(
            """(table, share) => {
                const { moves } = table.shown;
                const move = moves[Math.floor(share * moves.length)];
                if (move && !document.querySelector("dialog[open]")) {
                    table.pick(move.from, move.row);
                    if (move.to) table.pick(move.to);
                }
            }""",
            self.random.random(),
        )

    def play_on_well(self):
        """Random moves would never win, so this follows the solver to the end or close to it."""
        kept = self.games.get(self.table("(table) => table.state.game"))
        line = solve(kept["game"], max_positions=20_000).moves if kept else None
        moves = [str(move) for move in line or ()][: self.random.choice([None, -3])]
        script = """async (table, moves) => {
            for (const text of moves) {
                const { ok } = await askAtOnce({ do: "move", text, game: table.state.game });
                if (!ok) break;
            }
            await table.refresh();
        }"""
        self.table(script, moves)

    def deal_the_daily(self):
        self.table("(table) => { table.newGame({ deal: 'daily' }) }")

    def open_a_link(self):
        number = self.random.choice([5, 33])
        game = played(number, self.random.choice([0, 2, len(line_of(number))]))
        today = self.tab.page.evaluate("new Date().toISOString().slice(0, 10)")
        code = game.to_code()
        link = self.random.choice([f"deal={code}", f"replay={code}", f"daily={today}&rules=wasp"])
        self.steps[-1] += f" {link[:8]} {number} {game.ply}"
        self.tab.page.evaluate("(hash) => { location.hash = hash }", link)

    def reload(self):
        self.tab.page.reload()
        expect(self.tab.page.locator("body[data-ready]")).to_be_attached()

    def change_tabs(self):
        if len(self.tabs) == 1:
            self.tabs.append(self.tab.open_tab())
        self.tabs.reverse()
        self.tab = self.tabs[0]
        self.tab.page.bring_to_front()

    def check(self):
        self.is_quiet = self.random.random() < 0.6
        if self.is_quiet:
            for tab in self.tabs:
                tab.page.evaluate(UNTIL_QUIET)
        games = self.stored_games()
        for name, before in self.games.items():
            self.check_game(name, before, games.get(name))
        self.games = games
        if self.is_quiet:
            self.gone_back, self.has_said_yes = set(), False
        # A won game has no cards left in its columns, but its runs are drawn as cards.
        expect(self.tab.page.locator(".card").first).to_be_visible()
        assert [fault for fault in self.tab.faults if not fault.startswith("blob:")] == []

    def stored_games(self):
        reply = self.tab.page.evaluate("askAtOnce({ do: 'export', played_seconds: 0 })")
        return {
            kept["id"]: kept["session"] | {"game": Game.parse(kept["session"]["game"])}
            for kept in reply["data"]["games"]
        }

    def check_game(self, name, before, after):
        old, new = before["game"].moves, after["game"].moves if after else ()
        if before["win"]:
            assert (new, after["win"]) == (old, before["win"]), "a won game has changed"
        if new[: len(old)] != old:
            assert self.gone_back & {name, "any"}, f"moves were lost: {len(old)}, {len(new)}"
        if after and after["kind"] == "daily" and before["unaided"] and not after["unaided"]:
            assert self.has_said_yes or name in self.agreed, "a daily deal was aided without a yes"
