"""Scorpion with the mouse. Run: python pygame_table.py [NUMBER] [RULES]"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from dataclasses import dataclass

import pygame
from pygame import Rect, Surface, Vector2

from scorpion import (
    Card,
    Cell,
    Column,
    Deal,
    Game,
    Picker,
    Place,
    ScorpionError,
    Status,
    Suit,
    Tail,
)
from scorpion.bots import hint
from scorpion.solver import is_dead_end, winnable_deal

CARD = Vector2(72, 100)
MARGIN, PITCH, COLUMNS_TOP, HEIGHT = 20, 84, 140, 760
FELT, PAPER, BACK = "#17603a", "#fffefa", "#27498c"
PICKED, TARGET = "#ffb000", "#2fd4ff"
GLIDE = 14  # How fast a sprite closes on its place, per second.


@dataclass
class Spot:
    """Where a card belongs now. A cleared card has no place, and a hidden one no face."""

    place: Place | None
    row: int
    card: Card | None
    home: Vector2


class Table:
    def __init__(self, game: Game) -> None:
        self.game = game
        rules = game.state.rules
        self.width = 2 * MARGIN + PITCH * max(len(rules.sizes), rules.cells + 2, 7) - 12
        self.screen = pygame.display.set_mode((self.width, HEIGHT))
        self.font = pygame.font.Font(None, 26)
        self.buttons = {
            name: Rect(MARGIN + 80 * index, HEIGHT - 44, 72, 30)
            for index, name in enumerate(["Undo", "Redo", "Hint"])
        }
        self.spots: dict[int, Spot] = {}
        self.sprites: dict[int, Vector2] = {}
        self.refresh()

    # Layout: from the view to a home for each card.

    def refresh(self) -> None:
        self.view = self.game.state.view()
        self.picker = Picker(self.view)
        self.spots = dict(self.lay_out())
        for number in self.spots:
            self.sprites.setdefault(number, Vector2(MARGIN, MARGIN))
        if self.view.status is Status.WON:
            self.message = "You won!"
        elif self.view.status is Status.STUCK:
            self.message = "Stuck: no move is left."
        else:
            self.message = "Dead end: no way forward." if is_dead_end(self.view) else ""

    def lay_out(self) -> Iterator[tuple[int, Spot]]:
        view, ids = self.view, self.game.card_ids
        for index, column in enumerate(view.columns):
            step = min(26, (HEIGHT - 80 - COLUMNS_TOP - CARD.y) / max(len(column) - 1, 1))
            home = self.origin(Column(index))
            for row, card in enumerate(column):
                yield ids.columns[index][row], Spot(Column(index), row, card, home)
                home = home + Vector2(0, step if card else min(step, 12))
        for row, number in enumerate(ids.tail):
            yield number, Spot(Tail(), row, None, self.origin(Tail()) + Vector2(18 * row, 0))
        for index, held in enumerate(ids.cells):
            if held is not None:
                yield held, Spot(Cell(index), 0, view.cells[index], self.origin(Cell(index)))
        for index, run in enumerate(ids.cleared):
            home = Vector2(self.width - MARGIN - CARD.x - 22 * index, MARGIN)
            for number in reversed(run):
                yield number, Spot(None, 0, None, home)

    def origin(self, place: Place) -> Vector2:
        match place:
            case Column(index):
                return Vector2(MARGIN + PITCH * index, COLUMNS_TOP)
            case Cell(index):
                return Vector2(MARGIN + PITCH * index, MARGIN)
        return Vector2(MARGIN, MARGIN)

    def places(self) -> list[Place]:
        columns, cells = range(len(self.view.columns)), range(len(self.view.cells))
        return [*map(Column, columns), *map(Cell, cells)]

    def top_of(self, place: Place) -> Rect:
        homes = [spot.home for spot in self.spots.values() if spot.place == place]
        return Rect(homes[-1] if homes else self.origin(place), CARD)

    # Input: from a pixel to a place. The picker does the rest.

    def handle(self, event: pygame.event.Event) -> None:
        if event.type != pygame.MOUSEBUTTONDOWN or event.button != pygame.BUTTON_LEFT:
            return
        for name, button in self.buttons.items():
            if button.collidepoint(event.pos):
                return self.press(name)
        self.picker = self.picker.click(*self.under(event.pos))
        self.message = str(self.picker.refusal or "")
        if self.picker.move is not None:
            self.game.play(self.picker.move)
            self.refresh()

    def under(self, point: tuple[int, int]) -> tuple[Place | None, int | None]:
        for spot in reversed(self.spots.values()):
            if Rect(spot.home, CARD).collidepoint(point):
                return spot.place, spot.row
        for place in self.places():
            if Rect(self.origin(place), CARD).collidepoint(point):
                return place, None
        return None, None

    def press(self, name: str) -> None:
        if name == "Hint":
            advice = hint(self.view)
            self.message = f"Hint: {advice.reason}"
            if advice.move and advice.move.target:
                self.picker = Picker(self.view).click(advice.move.source, advice.move.row)
                self.message = f"Hint: to {advice.move.target}, {advice.reason}"
        elif name == "Undo" and self.game.can_undo:
            self.game.undo()
            self.refresh()
        elif name == "Redo" and self.game.can_redo:
            self.game.redo()
            self.refresh()

    # Animation: each sprite glides to its card's home, so undo needs no code of its own.

    def advance(self, seconds: float) -> None:
        for number, spot in self.spots.items():
            sprite = self.sprites[number].lerp(spot.home, min(1, GLIDE * seconds))
            self.sprites[number] = spot.home if sprite.distance_to(spot.home) < 1 else sprite

    # Drawing.

    def draw(self) -> None:
        self.screen.fill(FELT)
        for place in self.places():
            pygame.draw.rect(self.screen, "#5f9479", Rect(self.origin(place), CARD), 1, 6)
        in_flight_last = sorted(self.spots, key=lambda n: self.sprites[n] != self.spots[n].home)
        for number in in_flight_last:
            self.draw_card(self.spots[number].card, Rect(self.sprites[number], CARD))
        if held := self.picker.selection:
            lowest = next(
                s for s in self.spots.values() if (s.place, s.row) == (held.place, held.row)
            )
            pile = Rect(lowest.home, CARD).union(self.top_of(held.place))
            pygame.draw.rect(self.screen, PICKED, pile, 4, 6)
        for place in self.picker.targets:
            pygame.draw.rect(self.screen, TARGET, self.top_of(place), 4, 6)
        for name, button in self.buttons.items():
            pygame.draw.rect(self.screen, PAPER, button, border_radius=6)
            self.write(name, "black", button.x + 14, button.y + 7)
        self.write(f"Score {self.view.score}", "white", MARGIN + 260, HEIGHT - 37)
        # pygame's own font has no suit signs.
        letters = {ord(suit.symbol): suit.value for suit in Suit}
        self.write(self.message.translate(letters), PICKED, MARGIN, HEIGHT - 72)
        pygame.display.flip()

    def draw_card(self, card: Card | None, rect: Rect) -> None:
        pygame.draw.rect(self.screen, PAPER, rect, border_radius=6)
        pygame.draw.rect(self.screen, "#4a4a4a", rect, 1, 6)
        if card is None:
            pygame.draw.rect(self.screen, BACK, rect.inflate(-8, -8), border_radius=4)
            return
        ink = "#c4122f" if card.suit.is_red else "#1b1b22"
        self.write(card.rank.symbol, ink, rect.x + 6, rect.y + 4)
        draw_suit(self.screen, card.suit, ink, Vector2(rect.right - 14, rect.y + 12), 4)
        draw_suit(self.screen, card.suit, ink, Vector2(rect.centerx, rect.y + 60), 10)

    def write(self, words: str, color: str, x: int, y: int) -> None:
        self.screen.blit(self.font.render(words, True, color), (x, y))


def draw_suit(screen: Surface, suit: Suit, ink: str, middle: Vector2, size: int) -> None:
    stem = [(0, 0), (-0.8, 2), (0.8, 2)]
    shapes: dict[Suit, tuple[list[tuple[float, float]], list[list[tuple[float, float]]]]] = {
        Suit.HEARTS: ([(-0.9, -0.7), (0.9, -0.7)], [[(-1.8, -0.2), (0, -1), (1.7, -0.2), (0, 2)]]),
        Suit.DIAMONDS: ([], [[(0, -2), (1.5, 0), (0, 2), (-1.5, 0)]]),
        Suit.SPADES: ([(-0.9, 0.5), (0.9, 0.5)], [[(-1.8, 0), (0, 1), (1.7, 0), (0, -2)], stem]),
        Suit.CLUBS: ([(0, -1.2), (-1.2, 0.5), (1.2, 0.5)], [stem]),
    }
    circles, polygons = shapes[suit]
    for centre in circles:
        pygame.draw.circle(screen, ink, middle + size * Vector2(centre), size)
    for corners in polygons:
        pygame.draw.polygon(screen, ink, [middle + size * Vector2(c) for c in corners])


def run_frame(table: Table, seconds: float) -> bool:
    """Take the input, move the sprites and draw. False once the window is closed."""
    for event in pygame.event.get():
        if event.type == pygame.QUIT:
            return False
        table.handle(event)
    table.advance(seconds)
    table.draw()
    return True


def main(number: str | None = None, rules: str = "scorpion") -> None:
    try:
        deal = Deal.numbered(number, rules) if number else winnable_deal(rules)
    except ScorpionError as error:
        sys.exit(str(error))
    pygame.init()
    pygame.display.set_caption(f"{deal.rules}, deal {deal.number}")
    table, clock = Table(Game(deal)), pygame.time.Clock()
    while run_frame(table, clock.tick(60) / 1000):
        pass
    pygame.quit()


if __name__ == "__main__":
    main(*sys.argv[1:3])
