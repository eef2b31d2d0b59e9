"""The forms in which the page gives a game away. Each can be opened again."""

from collections.abc import Iterator
from contextlib import suppress
from html import escape

from ttt import TicTacToeError
from ttt._ttt import draw, write_sgf
from ttt._web import link
from ttt._web.markup import data_url
from ttt._web.view import View


def rows(view: View) -> Iterator[str]:
    for (name, file), text in _texts(view).items():
        is_picture, is_turned = name == "Picture", name == "Moves" and not view.match.from_bottom
        href = data_url("image/svg+xml" if is_picture else "text/plain", text.rstrip("\n") + "\n")
        yield f"<span>{name}{' <small>row 1 at the bottom</small>' * is_turned}</span>"
        yield f'<button class="copy" aria-label="Copy {name}">Copy</button>' * (not is_picture)
        yield f'<a download="{file}" href="{href}" aria-label="Download {name}">Download</a>'


def _texts(view: View) -> dict[tuple[str, str], str]:
    """The position that is shown, and the whole game in each form that can hold it."""
    match, shown = view.match, view.position(view.shown)
    game, texts = match.game, {("Board", "board.txt"): str(shown.game)}
    # Only SGF tells set-up marks from moves. The others would give them an order.
    is_played = not match.setup
    with suppress(TicTacToeError):
        if is_played and game.history:
            texts["Moves", "game.txt"] = game.to_record()
    with suppress(TicTacToeError):
        if not (is_played and game.rules.has_gravity):
            names = match.names.get(1), match.names.get(2)
            texts["SGF", "game.sgf"] = write_sgf(game, match.setup, names)
    with suppress(TicTacToeError):
        if is_played and game.k == 5 and not game.rules.has_gravity:
            texts["psq", "game.psq"] = game.to_record("psq")
    if is_played:
        texts["JSON", "game.json"] = game.to_json()
    picture = draw(shown.game, match.from_bottom, shown.last_cell is not None)[0]
    source = f"<metadata>{escape(link.write(View(match, view.at)))}</metadata>"
    return texts | {("Picture", "game.svg"): f"{picture.removesuffix('</svg>')}{source}</svg>"}
