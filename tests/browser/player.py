"""Someone at the page, who uses only what a person could: pointer, fingers and keys."""

import os
import re
from pathlib import Path

from playwright.sync_api import expect

from scorpion import Cell, Column

NODE_MODULES = Path(__file__).with_name("node_modules")
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 750}, "has_touch": True, "is_mobile": True}
SIDEWAYS = PHONE | {"viewport": {"width": 844, "height": 390}}
CALM = {"reduced_motion": "reduce"}
PATIENCE = int(os.environ.get("PATIENCE_MS", 90_000))

expect.set_options(timeout=PATIENCE)


def key_of(place):
    kind = {Column: "column", Cell: "cell"}.get(type(place), "tail")
    return f"{kind}-{getattr(place, 'index', 0)}"


def accessibility_faults(page):
    page.evaluate((NODE_MODULES / "axe-core" / "axe.min.js").read_text(encoding="utf-8"))
    found = page.evaluate("axe.run()")["violations"]
    return [(each["id"], [node["target"] for node in each["nodes"]]) for each in found]


class Player:
    def __init__(self, context, url, game, faults=None, page=""):
        self.page, self.url, self.faults = context.new_page(), url, [] if faults is None else faults
        self.page.set_default_timeout(PATIENCE)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda line: line.type == "error" and self.faults.append(line.text))
        context.on(
            "request",
            lambda asked: asked.url.startswith((url, "data:")) or self.faults.append(asked.url),
        )
        self.page.goto(url + page + (f"#deal={game.to_code()}" if game else ""))
        self.wait_for_the_table()

    def open_tab(self, game=None):
        return Player(self.page.context, self.url, game, self.faults)

    def reload(self):
        self.page.reload()
        self.wait_for_the_table()

    def follow(self, kind, game):
        self.page.evaluate("(hash) => { location.hash = hash }", f"#{kind}={game.to_code()}")

    def wait_for_the_table(self):
        """A newcomer's welcome is closed, and what it said is kept."""
        expect(self.page.locator("body[data-ready]")).to_be_attached()
        dialog = self.page.locator("dialog[open]")
        self.welcome = dialog.locator("p").all_text_contents()
        if self.welcome:
            dialog.get_by_role("button").click()
            expect(self.page.locator(".table :focus")).to_be_attached()

    def sees(self, selector, text):
        expect(self.page.locator(selector)).to_have_text(
            re.compile(text) if isinstance(text, str) else text
        )

    def has_made(self, count):
        self.sees(".moves", f"^{count}$")

    def press(self, name):
        """In the dialog, if one is open."""
        found = self.page.get_by_role("button", name=name, exact=True)
        free = self.page.locator("dialog[open] *, body:not(:has(dialog[open])) *")
        found.and_(free).locator("visible=true").first.click()

    def choose(self, name):
        self.press("More")
        self.press(name)

    def switch(self, label):
        self.press("More")
        self.page.get_by_label(label).click()
        self.press("Close")

    def counts(self, selector, count):
        expect(self.page.locator(selector)).to_have_count(count)

    def hold_back(self, command):
        """Gives the list that its requests wait in."""
        waiting = []

        def sort(route):
            if route.request.post_data_json["do"] == command:
                waiting.append(route)
            else:
                route.continue_()

        self.page.route("**/api", sort)
        return waiting

    def point_at(self, place, row=None):
        """A point on the part of a card that shows, once it has come to rest and is in view."""
        pile = f'[data-key="{key_of(place)}"]'
        rows = self.page.locator(f".card{pile}").count()
        selector = (
            f'.card{pile}[data-row="{rows - 1 if row is None else row}"]'
            if rows
            else f".place{pile}"
        )
        return self.page.locator(selector).evaluate(
            """async (target) => {
                const moving = target.getRootNode().getAnimations();
                await Promise.allSettled(moving.map(({ finished }) => finished));
                target.scrollIntoView({ block: "nearest" });
                const { x, y, width } = target.getBoundingClientRect();
                return [x + width / 2, y + 5];
            }"""
        )

    def by_clicks(self, move):
        self.page.mouse.click(*self.point_at(move.source, move.row))
        if move.target:
            self.page.mouse.click(*self.point_at(move.target))

    def plays(self, moves, made=0):
        for ply, move in enumerate(moves, made + 1):
            self.by_clicks(move)
            self.has_made(ply)

    def by_taps(self, move):
        self.page.touchscreen.tap(*self.point_at(move.source, move.row))
        if move.target:
            self.page.touchscreen.tap(*self.point_at(move.target))

    def by_dragging(self, move):
        if move.target is None:
            self.by_clicks(move)
        else:
            self.drag(move.source, move.row, move.target)

    def drag(self, source, row, target):
        mouse = self.page.mouse
        mouse.move(*self.point_at(source, row))
        mouse.down()
        mouse.move(*self.point_at(target), steps=3)
        mouse.up()

    def by_swiping(self, move):
        if move.target is None:
            return self.by_taps(move)
        fingers = self.page.context.new_cdp_session(self.page)
        start, end = self.point_at(move.source, move.row), self.point_at(move.target)
        for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
            touches = [{"x": x, "y": y} for x, y in points]
            fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def by_keys(self, move):
        """Only the keyboard, with the focus already on the table."""
        self.steer_to(move.source, move.row)
        self.page.keyboard.press("Enter")
        if move.target:
            self.steer_to(move.target)
            self.page.keyboard.press(" ")

    def steer_to(self, place, row=None):
        places = self.page.locator(".place").evaluate_all(
            "all => all.map((each) => each.dataset.key)"
        )
        focused = self.page.locator(".table :focus")
        steps = places.index(key_of(place)) - places.index(focused.get_attribute("data-key"))
        for _ in range(abs(steps)):
            self.page.keyboard.press("ArrowRight" if steps > 0 else "ArrowLeft")
        expect(focused).to_have_attribute("data-key", key_of(place))
        if row is not None:
            for _ in range(int(focused.get_attribute("data-row")) - row):
                self.page.keyboard.press("ArrowUp")
            expect(focused).to_have_attribute("data-row", str(row))

    def exports_and_resets(self):
        """Gives the exported file, and leaves the statistics open."""
        self.choose("Statistics")
        with self.page.expect_download() as download:
            self.press("Export")
        self.press("Reset")
        self.press("Delete everything")
        return download.value.path()

    def accessibility_faults(self):
        return accessibility_faults(self.page)
