"""Making an exported site, and reading it."""

import json
import re

from scorpion._cli import main


def export(folder, *flags):
    assert main(["web", "--export", str(folder), *map(str, flags)]) == 0
    return folder


def told(site):
    """What the site tells its loader."""
    if (site / "site.json").exists():
        return json.loads((site / "site.json").read_bytes())
    # Earlier releases had it in the front page.
    page = (site / "index.html").read_text(encoding="utf-8")
    return json.loads(re.search('id="site">(.*?)</script>', page)[1])


def downloads(site):
    return [each["url"] for each in told(site)["downloads"]]


def files_in(folder):
    files = filter(lambda path: path.is_file(), folder.rglob("*"))
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}
