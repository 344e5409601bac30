"""Scorpion in a terminal, with the mouse: python textual_table.py [NUMBER [RULES]]"""

import asyncio
import sys
from typing import ClassVar

from rich.text import Text
from textual import events, on, work
from textual.app import App, ComposeResult
from textual.widgets import Footer, Static

from scorpion import Game, Picker, ScorpionError
from scorpion.render import text, text_layout
from scorpion.session import Session


class Table(App[None]):
    BINDINGS: ClassVar = [("u", "undo", "Undo"), ("h", "hint", "Hint"), ("q", "quit", "Quit")]
    CSS = "#table { width: auto } #message { dock: top } Screen { overflow: auto auto }"
    ALLOW_SELECT = False

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.session = Session(game, timeout=5)
        self.game = self.session.game
        self.picker = Picker(game.view())

    def compose(self) -> ComposeResult:
        yield Static(id="message", markup=False)
        yield Static(id="table")
        yield Footer()

    def on_mount(self) -> None:
        self.show("Click a card, and then click where it goes.")

    def show(self, message: str) -> None:
        lines = Text.from_ansi(text(self.game, symbols=True, color=True)).split(allow_blank=True)
        if held := self.picker.selection:
            rects = text_layout(self.game, symbols=True).cards[held.place]
            for x, y, width, _ in rects[held.row :]:
                lines[int(y)].stylize("reverse", int(x), int(x + width))
        self.query_one("#table", Static).update(Text("\n").join(lines))
        self.query_one("#message", Static).update("You won!" if self.game.is_won else message)

    def start_turn(self, message: str) -> None:
        self.picker = Picker(self.game.view())
        self.show(message)

    @on(events.Click, "#table")
    def click_table(self, event: events.Click) -> None:
        if point := event.get_content_offset(self.query_one("#table")):
            table = text_layout(self.game, symbols=True)
            place, row = table.at(*point) or (table.zone_at(*point), None)
            self.picker = self.picker.click(place, row)
            if move := self.picker.move:
                message = self.picker.view.describe(move)
                self.session.play(move)
                self.start_turn(message)
            else:
                self.show(str(self.picker.refusal or ""))

    def action_undo(self) -> None:
        if self.game.moves:
            self.session.undo()
            self.start_turn("Took a move back.")

    @work(exclusive=True)
    async def action_hint(self) -> None:
        version = self.session.version
        self.show("Thinking...")
        found = await asyncio.to_thread(self.session.hint)
        if version == self.session.version:  # The player may have moved during the search.
            self.show(f"Hint: {found}")


if __name__ == "__main__":
    try:
        Table(Game(*sys.argv[1:])).run()
    except ScorpionError as error:
        sys.exit(str(error))
