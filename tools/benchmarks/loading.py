"""A first visit to an exported site on a slow line: nox -s bench -- loading"""

import shutil
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.hosts import hosting
from tests.browser.player import NODE_MODULES, PHONE
from tests.kit.sites import export

LINE = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 90_000}
FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0].startTime / 1000"


def visit(page, url):
    started = time.monotonic()
    page.goto(url)
    page.wait_for_function("document.querySelector('#loading img')?.naturalWidth")
    pictured = time.monotonic() - started
    page.wait_for_selector("scorpion-table .card", timeout=200_000)
    playable = time.monotonic() - started
    shown = max(pictured, page.evaluate(FIRST_PAINT))
    return f"a table after {shown:.1f} s, playable after {playable:.1f} s"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        site = export(Path(folder), "--pyodide", NODE_MODULES / "pyodide")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_context(**PHONE).new_page()
        network = page.context.new_cdp_session(page)
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", LINE)
        with hosting(site) as host:
            print("first visit:", visit(page, host.url))
            sizes = {file.name: file.stat().st_size for file in site.rglob("*")}
            print(f"fetched {sum(sizes.get(name, 0) for name in host.asked) / 1e6:.1f} MB")
            print("second visit:", visit(page, host.url))
