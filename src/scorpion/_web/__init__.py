"""The browser game: its page, a local server for it, and its export as a static site."""

from ._export import export, export_for_server
from ._server import Server

__all__ = ["Server", "export", "export_for_server"]
