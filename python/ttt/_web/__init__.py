"""The clickable board. A link holds the whole match, so the server keeps no state."""

from ttt._web.opening import study
from ttt._web.server import serve
from ttt._web.view import View

__all__ = ["View", "serve", "study"]
