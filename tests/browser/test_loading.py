"""What an exported site shows until it can be played, and when a file fails."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from scorpion import SCORPION, language

from ..kit.sites import downloads, export, told
from .hosts import hosting, wait_for_the_offline_copy
from .player import DESKTOP, NODE_MODULES, PATIENCE, PHONE, accessibility_faults

WASM = "pyodide.asm.wasm.bin"


@pytest.fixture
def host(site):
    with hosting(site) as host:
        yield host


@pytest.fixture
def new_page(browser):
    contexts = []

    def open_page(**options):
        contexts.append(browser.new_context(**DESKTOP | options))
        contexts[-1].set_default_timeout(PATIENCE)
        return contexts[-1].new_page()

    yield open_page
    for context in contexts:
        context.close()


def names_in(site):
    return [url.rpartition("/")[2] for url in downloads(site)]


def is_told(page, text):
    expect(page.locator("#loading").get_by_role("alert")).to_contain_text(text)


def retry(page, label="Try again"):
    with page.expect_navigation():
        page.get_by_role("button", name=label).click()


def reaches_the_table(page):
    expect(page.locator("#loading")).to_have_count(0)
    expect(page.locator("scorpion-table .card").first).to_be_visible()


@pytest.mark.parametrize(
    ("locale", "device", "progress"),
    [("en-GB", DESKTOP, r"\d\.\d of \d\.\d MB"), ("de-DE", PHONE, r"\d,\d von \d,\d MB")],
    ids=["English", "German"],
)
def test_the_front_page_alone_shows_a_table_and_the_rules(new_page, host, locale, device, progress):
    host.faults = dict.fromkeys(names_in(host.site), "stalled")
    page = new_page(locale=locale, **device)
    page.goto(host.url)
    with language(locale[:2]):
        rules = SCORPION.describe()
    expect(page.locator("#loading-rules")).to_have_text(rules, use_inner_text=True)
    expect(page.locator("#loading-rules p:visible").first).to_be_in_viewport()
    expect(page.locator("#loading img")).to_be_in_viewport(ratio=1)
    assert page.locator("#loading img").evaluate("picture => picture.naturalWidth")
    expect(page.locator("#loading-status")).to_contain_text(re.compile(progress))
    expect(page.get_by_role("button")).to_have_count(0)
    assert accessibility_faults(page) == []
    assert (host.site / "index.html").stat().st_size < 200_000  # A second at 1.6 Mbit/s.


def test_progress_counts_bytes_and_a_stall_is_reported_until_it_ends(new_page, host):
    host.faults = {WASM: "stalled"}
    page = new_page()
    page.clock.install()
    page.goto(host.url)
    total = sum(each["size"] for each in told(host.site)["downloads"])
    size = next(host.site.glob(f"*/{WASM}")).stat().st_size
    expect(page.locator("#loading-bar")).to_have_attribute("max", str(total))
    expect(page.locator("#loading-bar")).to_have_attribute("value", str(total - size + size // 2))
    expect(page.locator("#loading-failure")).to_be_empty()
    while not page.get_by_role("button", name="Try again").count():
        page.clock.fast_forward("20")  # The last of the other files may start the wait again.
        assert page.evaluate("performance.now()") < 200_000
    is_told(page, "has stopped arriving")
    assert accessibility_faults(page) == []
    host.flowing.set()
    reaches_the_table(page)


def test_each_kind_of_file_that_fails_is_named_and_a_retry_goes_on_from_there(new_page, host):
    paths = map(Path, downloads(host.site))
    one_of_each_kind = {(path.parent, path.suffix): path.name for path in paths}
    host.faults = dict.fromkeys(one_of_each_kind.values(), "refused")
    page = new_page()
    page.goto(host.url)
    while host.faults:
        is_told(page, "is missing or was refused (status 403)")
        name = page.locator("#loading-failure").inner_text().split()[2]
        del host.faults[name]
        retry(page)
    reaches_the_table(page)


def test_each_way_of_failing_is_told_apart(new_page, host):
    for name, fault, text in [
        ("main.js", "mistyped", "was sent with the wrong type (application/octet-stream)"),
        ("table.css", "mistyped", "was sent with the wrong type"),
        ("worker.js", "shortened", "arrived cut short or damaged"),
        (WASM, "cut", "arrived cut short or damaged"),
        ("cards.json", "dropped", "could not be fetched"),
    ]:
        host.faults = {name: fault}
        page = new_page()
        page.goto(host.url)
        is_told(page, f"The file {name} {text}")
    assert accessibility_faults(page) == []


def test_a_pyodide_that_cannot_start_is_reported(new_page, tmp_path):
    pyodide = tmp_path / "pyodide"
    pyodide.mkdir()
    for file in (NODE_MODULES / "pyodide").glob("py*"):
        (pyodide / file.name).write_bytes(file.read_bytes())
    (pyodide / "pyodide.asm.mjs").write_text("throw new Error('no good')")
    with hosting(export(tmp_path / "site", "--pyodide", pyodide)) as host:
        page = new_page()
        page.goto(host.url)
        is_told(page, "The game could not be started: Error: no good")
        expect(page.get_by_role("button", name="Try again")).to_be_visible()


def test_a_page_opened_from_disk_says_that_it_must_be_served(new_page, site):
    page = new_page()
    page.goto((site / "index.html").as_uri())
    is_told(page, "has to be served")


def test_without_its_service_worker_the_site_says_so_and_plays(new_page, host):
    host.faults = {"service-worker.js": "mistyped"}
    page = new_page()
    page.goto(host.url)
    reaches_the_table(page)
    expect(page.locator("#warning")).to_contain_text("will not work offline")


def test_a_host_without_https_has_its_files_checked_too(new_page, host):
    def relay(route):
        route.fulfill(response=route.fetch(url=route.request.url.replace(plain, host.url)))

    plain = "http://scorpion.test/"
    host.faults = {"main.js": "shortened"}
    page = new_page()
    page.context.route("**", relay)
    page.goto(plain)
    assert not page.evaluate("isSecureContext")
    is_told(page, "main.js arrived cut short")
    host.faults = {}
    retry(page)
    reaches_the_table(page)


def test_pyodide_from_a_cdn_is_fetched_once_and_kept(new_page, tmp_path):
    def answer_as_the_cdn(route):
        asked.append(route.request.url)
        route.fulfill(path=NODE_MODULES / "pyodide" / asked[-1].rpartition("/")[2])

    asked = []
    site = export(tmp_path)
    sizes = {each["url"]: each["size"] for each in told(site)["downloads"] if "//" in each["url"]}
    for url, size in sizes.items():
        assert (NODE_MODULES / "pyodide" / url.rpartition("/")[2]).stat().st_size == size
    page = new_page()
    page.context.route(lambda url: url.startswith("https:"), answer_as_the_cdn)
    with hosting(site) as host:
        page.goto(host.url)
        reaches_the_table(page)
        wait_for_the_offline_copy(page, site)
        host.is_down = True
        page.reload()
        reaches_the_table(page)
    assert sorted(asked) == sorted(sizes)


def test_a_page_for_a_server_reports_a_missing_file_too(new_page, tmp_path):
    with hosting(export(tmp_path, "--endpoint", "/api")) as host:
        host.faults = {"scorpion-table.js": "refused"}
        page = new_page()
        page.goto(host.url)
        is_told(page, "scorpion-table.js is missing")
        assert accessibility_faults(page) == []
        host.faults = {}
        retry(page)
        reaches_the_table(page)


def test_the_site_starts_under_the_manuals_content_security_policy(new_page, host):
    manual = (Path(__file__).parents[2] / "docs" / "export.rst").read_text(encoding="utf-8")
    host.extra_headers["Content-Security-Policy"] = re.search("default-src 'self'.*", manual)[0]
    page, messages = new_page(), []
    page.on("console", lambda message: messages.append(message.text))
    page.goto(host.url)
    reaches_the_table(page)
    assert [text for text in messages if "Content Security Policy" in text] == []
