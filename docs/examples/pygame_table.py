"""Scorpion with the mouse. Run: python pygame_table.py [NUMBER] [RULES]"""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Iterator

import pygame
from pygame import Rect, Surface, Vector2

from scorpion import Card, Cell, Column, Deal, Game, HistoryError, Picker, ScorpionError, Suit, Tail
from scorpion.render import layout
from scorpion.session import Session
from scorpion.solver import winnable_deal

WIDTH, HEIGHT, FOOTER = 900, 780, 80
FELT, PAPER, BACK = "#17603a", "#fffefa", "#27498c"
PICKED, TARGET = "#ffb000", "#2fd4ff"
GLIDE = 14  # How fast a sprite closes on its place, per second.
DRAG = 6  # How far a press must travel to be a drag.


class Table:
    def __init__(self, game: Game) -> None:
        self.session = Session(game)
        self.screen = pygame.display.set_mode((WIDTH, HEIGHT))
        self.font = pygame.font.Font(None, 26)
        self.buttons = {
            name: Rect(20 + 80 * index, HEIGHT - 44, 72, 30)
            for index, name in enumerate(["Undo", "Redo", "Hint"])
        }
        self.sprites: dict[int, Vector2] = {}
        self.pressed_at: Vector2 | None = None
        self.refresh()

    # Layout: the library gives each card a home.

    def refresh(self) -> None:
        self.view = self.session.view
        self.picker = Picker(self.view)
        self.layout = layout(self.view, width=WIDTH, height=HEIGHT - FOOTER)
        self.homes = {number: (card, Rect(home)) for number, card, home in self.cards()}
        self.message = str(self.session.notice() or "")

    def cards(self) -> Iterator[tuple[int, Card | None, tuple[float, float, float, float]]]:
        view, ids, rects = self.view, self.session.game.card_ids, self.layout.cards
        for index, column in enumerate(view.columns):
            yield from zip(ids.columns[index], column, rects[Column(index)], strict=True)
        yield from zip(ids.tail, view.tail, rects.get(Tail(), ()), strict=True)
        for index, number in enumerate(ids.cells):
            if number is not None:
                yield number, view.cells[index], rects[Cell(index)][0]
        for numbers, run, home in zip(
            ids.cleared, ids.cleared_cards, self.layout.cleared, strict=False
        ):
            for number, card in zip(numbers[::-1], run[::-1], strict=True):
                yield number, card, home

    # Input: a press is a click, and a release that has travelled is a drop.

    def handle(self, event: pygame.event.Event) -> None:
        if getattr(event, "button", None) != pygame.BUTTON_LEFT:
            return
        if event.type == pygame.MOUSEBUTTONDOWN:
            for name, button in self.buttons.items():
                if button.collidepoint(event.pos):
                    return self.press(name)
            self.pressed_at = Vector2(event.pos)
            self.use(self.picker.click(*self.layout.at(*event.pos) or (None, None)))
        elif self.pressed_at is not None:
            if self.pressed_at.distance_to(event.pos) > DRAG:
                self.use(self.picker.drop(self.layout.zone_at(*event.pos)))
            self.pressed_at = None

    def use(self, picker: Picker) -> None:
        self.picker, self.message = picker, str(picker.refusal or "")
        if picker.move is not None:
            self.session.play(picker.move)
            self.pressed_at = None
            self.refresh()

    def press(self, name: str) -> None:
        if name == "Hint":
            advice = self.session.hint()
            self.message = f"Hint: {advice}"
            if advice.move and advice.move.target:
                self.picker = Picker(self.view).click(advice.move.source, advice.move.row)
            return
        with contextlib.suppress(HistoryError):
            (self.session.undo if name == "Undo" else self.session.redo)()
            self.refresh()

    # Animation: each sprite glides to its card's home, so undo needs no code of its own.

    def advance(self, seconds: float) -> None:
        carried = self.in_hand()
        for number, (_, home) in self.homes.items():
            goal = Vector2(home.topleft)
            if number in carried and self.pressed_at is not None:
                self.sprites[number] = goal + pygame.mouse.get_pos() - self.pressed_at
                continue
            sprite = self.sprites.get(number, Vector2()).lerp(goal, min(1, GLIDE * seconds))
            self.sprites[number] = goal if sprite.distance_to(goal) < 1 else sprite

    def in_hand(self) -> tuple[int | None, ...]:
        held, ids = self.picker.selection, self.session.game.card_ids
        if held is None:
            return ()
        if isinstance(held.place, Cell):
            return (ids.cells[held.place.index],)
        return ids.columns[held.place.index][held.row :]

    # Drawing.

    def draw(self) -> None:
        self.screen.fill(FELT)
        for space in self.layout.places.values():
            pygame.draw.rect(self.screen, "#5f9479", space, 1, 6)
        carried = self.in_hand()
        for number in sorted(self.homes, key=lambda n: self.sprites[n] != self.homes[n][1].topleft):
            card, home = self.homes[number]
            edge = PICKED if number in carried else "#4a4a4a"
            self.draw_card(card, Rect(self.sprites[number], home.size), edge)
        for place in self.picker.targets:
            rects = self.layout.cards[place] or [self.layout.places[place]]
            pygame.draw.rect(self.screen, TARGET, rects[-1], 4, 6)
        for name, button in self.buttons.items():
            pygame.draw.rect(self.screen, PAPER, button, border_radius=6)
            self.write(name, "black", button.x + 14, button.y + 7)
        self.write(
            f"Score {self.view.score}   {self.session.seconds:.0f} s", "white", 280, HEIGHT - 37
        )
        # pygame's own font has no suit signs.
        letters = {ord(suit.symbol): suit.value for suit in Suit}
        self.write(self.message.translate(letters), PICKED, 20, HEIGHT - 72)
        pygame.display.flip()

    def draw_card(self, card: Card | None, rect: Rect, edge: str) -> None:
        pygame.draw.rect(self.screen, PAPER, rect, border_radius=6)
        pygame.draw.rect(self.screen, edge, rect, 4 if edge == PICKED else 1, 6)
        if card is None:
            pygame.draw.rect(self.screen, BACK, rect.inflate(-8, -8), border_radius=4)
            return
        ink = "#c4122f" if card.suit.is_red else "#1b1b22"
        self.write(card.rank.symbol, ink, rect.x + 6, rect.y + 5)
        draw_suit(self.screen, card.suit, ink, Vector2(rect.right - 14, rect.y + 13), 4)
        draw_suit(self.screen, card.suit, ink, Vector2(rect.centerx, rect.centery + 10), 10)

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
    pygame.display.set_caption(f"{deal.rules.title}, deal {deal.number}")
    table, clock = Table(Game(deal)), pygame.time.Clock()
    while run_frame(table, clock.tick(60) / 1000):
        pass
    pygame.quit()


if __name__ == "__main__":
    main(*sys.argv[1:3])
