"""The browser game: its page, a local server for it, and its export as a static site."""

from ._export import export
from ._server import Server
from ._store import Store, default_store_path

__all__ = ["Server", "Store", "default_store_path", "export"]
