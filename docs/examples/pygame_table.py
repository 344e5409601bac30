"""Scorpion with the mouse. Run: python pygame_table.py [NUMBER] [RULES]"""

from __future__ import annotations

import contextlib
import sys
from concurrent.futures import Future, ThreadPoolExecutor

import pygame
from pygame import Rect, Surface, Vector2

from scorpion import Card, Deal, Game, HistoryError, Picker, ScorpionError, Suit
from scorpion.bots import Hint
from scorpion.render import Sprite, layout, sprites
from scorpion.session import Session
from scorpion.solver import winnable_deal

WIDTH, HEIGHT, FOOTER = 900, 780, 80
FELT, PAPER, BACK = "#17603a", "#fffefa", "#27498c"
PICKED, TARGET = "#ffb000", "#2fd4ff"
GLIDE = 14  # How fast a card closes on its home, per second.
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
        self.corners: dict[int, Vector2] = {}  # Where each card is now, by its id.
        self.thread = ThreadPoolExecutor(1)
        self.search: Future[Hint] | None = None
        self.searched_version = 0
        self.pressed_at: Vector2 | None = None
        self.refresh()

    # Layout: the library gives each card a home.

    def refresh(self) -> None:
        self.view = self.session.view
        self.picker = Picker(self.view)
        self.layout = layout(self.view, width=WIDTH, height=HEIGHT - FOOTER)
        self.sprites = sprites(self.session, self.layout)
        self.message = str(self.session.notice() or "")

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
        if name != "Hint":
            with contextlib.suppress(HistoryError):
                (self.session.undo if name == "Undo" else self.session.redo)()
                self.refresh()
        elif self.search is None:
            self.searched_version, self.message = self.session.version, "Thinking..."
            self.search = self.thread.submit(self.session.hint)

    def show_any_hint(self) -> None:
        if self.search is None or not self.search.done():
            return
        advice, self.search = self.search.result(), None
        if self.session.version == self.searched_version:  # The player has not moved since.
            self.message = f"Hint: {advice}"
            if advice.move and advice.move.target:
                self.picker = Picker(self.view).click(advice.move.source, advice.move.row)

    # Animation: each card glides to its home, so undo needs no code of its own.

    def advance(self, seconds: float) -> None:
        for sprite in self.sprites:
            home = Vector2(sprite.rect[:2])
            if self.is_held(sprite) and self.pressed_at is not None:
                self.corners[sprite.id] = home + pygame.mouse.get_pos() - self.pressed_at
                continue
            corner = self.corners.get(sprite.id, Vector2()).lerp(home, min(1, GLIDE * seconds))
            self.corners[sprite.id] = home if corner.distance_to(home) < 1 else corner

    def is_held(self, sprite: Sprite) -> bool:
        held = self.picker.selection
        return bool(held and sprite.place == held.place and (sprite.row or 0) >= held.row)

    def is_moving(self, sprite: Sprite) -> bool:
        return self.corners[sprite.id] != sprite.rect[:2]

    # Drawing.

    def draw(self) -> None:
        self.screen.fill(FELT)
        for space in self.layout.places.values():
            pygame.draw.rect(self.screen, "#5f9479", space, 1, 6)
        for sprite in sorted(self.sprites, key=self.is_moving):
            edge = PICKED if self.is_held(sprite) else "#4a4a4a"
            self.draw_card(sprite.card, Rect(self.corners[sprite.id], sprite.rect[2:]), edge)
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
    table.show_any_hint()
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
