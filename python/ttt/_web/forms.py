"""The forms below the game: who plays, a new game by its rules, and a game to open."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from html import escape

from ttt import LimitError, TicTacToeError
from ttt._match import HUMAN, NAMED_LEVELS
from ttt._web import link
from ttt._web.markup import attributes, button, label, sentence
from ttt._web.opening import Question, open_view
from ttt._web.view import View
from ttt._words import VARIANTS

_LEVEL_NAMES = {str(number): name for name, number in NAMED_LEVELS.items()}
_PLAYERS = [HUMAN, *(_LEVEL_NAMES.get(str(level), str(level)) for level in range(1, 11))]
_NUMBERS = "rows", "cols", "k"
# The page has no way to give a reader's other options.
_ADVICE = dict.fromkeys(("rules", "k"), "; start a game with its rules, and then open it") | {
    "encoding": "; save the file as UTF-8, or paste its text"
}
# A refused form comes back with what was typed, unless a copy of that would make the page huge.
_LONGEST_ECHO = 1 << 16


@dataclass
class Refusal(Exception):
    """Why a form was refused, with the field at fault and all that was typed."""

    field: str
    reason: str
    values: dict[str, str]
    question: Question | None = None


def submit(view: View, sent: dict[str, bytes]) -> View:
    short = {name: data for name, data in sent.items() if len(data) <= _LONGEST_ECHO}
    values = {name: data.decode(errors="replace") for name, data in short.items()}
    if "text" in sent:
        with _blame("text", values):
            answer = values.get("answer") or values.get("number", "")
            if file := sent.get("file"):
                return open_view(file, view, answer)
            # The browser sends pasted text as UTF-8, whatever its CA property declares.
            return open_view(sent["text"], view, answer, encoding="utf-8")
    if "rows" in sent:
        return _new_game(view, values)
    raise TicTacToeError("this is not one of the page's forms")


@contextmanager
def _blame(field: str, values: dict[str, str]) -> Iterator[None]:
    try:
        yield
    except Question as question:
        raise Refusal(field, question.words, values, question) from None
    except TicTacToeError as error:
        reason = f"{error.reason or error}{_ADVICE.get(error.option or '', '')}"
        raise Refusal(field, reason, values) from None


def _new_game(view: View, values: dict[str, str]) -> View:
    with _blame("rows", values):
        if (rows := link.number(values, "rows")) is None:
            raise TicTacToeError("say how many rows the board has")
    with _blame("cols", values):
        cols = link.number(values, "cols")
    with _blame("k", values):
        # In a link a blank k is a whole line, which nobody means on a large board.
        if (k := link.number(values, "k", most=max(rows, cols or rows))) is None:
            raise TicTacToeError("say how many marks in a row win")
    try:
        match = link.start(
            link.fields(view) | {"first": "x", "variant": "plain"} | values, rows, cols, k
        )
    except TicTacToeError as error:
        longer = "cols" if (cols or rows) > rows else "rows"
        raise Refusal(
            longer if isinstance(error, LimitError) else "k", str(error), values
        ) from None
    return View(replace(match, from_bottom=match.game.rules.counts_from_bottom))


def parts(view: View, refusal: Refusal | None) -> dict[str, str]:
    """The values of the forms: the current game's, or else what was typed and refused."""
    values = {"variant": "plain", "first": "x", "text": ""} | link.fields(view)
    # A square board leaves the columns blank, so that changing the rows keeps it square.
    values |= {"cols": ""} if values["rows"] == values["cols"] else {}
    players = {
        side: _options(_PLAYERS, _LEVEL_NAMES.get(values[side], values[side])) for side in "xo"
    }
    values |= refusal.values if refusal else {}
    field, question = (refusal.field, refusal.question) if refusal else (None, None)

    def state(name: str, form: str) -> str:
        attrs = attributes(aria_invalid=True, aria_describedby=f"{form}-refusal", autofocus=True)
        return attrs if name == field and not question else ""

    def alert(form: str, is_shown: bool) -> str:
        kind = "question" if question else field
        attrs = attributes(id=f"{form}-refusal", class_=kind, role="alert", hidden=not is_shown)
        return f"<p {attrs}>{escape(sentence(refusal.reason)) if refusal and is_shown else ''}</p>"

    return players | {
        **{name: f"{attributes(value=values[name])} {state(name, 'new')}" for name in _NUMBERS},
        "variant": _options(VARIANTS, values["variant"]),
        "first": _options("xo", values["first"]),
        "change": button(
            f"show-{view.shown}", "Change", form="game", id="change", class_="scriptless"
        ),
        "new_refusal": alert("new", field in _NUMBERS),
        "text": escape(values["text"]),
        "text_state": state("text", "paste"),
        "paste_refusal": alert("paste", field == "text"),
        "answers": "".join(_answers(question)) if question else "",
    }


def _options(values: Iterable[str], chosen: str) -> str:
    return "".join(
        f"<option {attributes(value=value, selected=value == chosen)}>{label(value)}</option>"
        for value in values
    )


def _answers(question: Question) -> Iterator[str]:
    if question.has_more:
        yield '<label>Any game, by its number <input name="number" type="number" min="1"></label>'
    for index, (answer, words) in enumerate(question.answers.items()):
        attrs = attributes(name="answer", value=answer, autofocus=not index)
        yield f"<button {attrs}>{escape(words)}</button>"
    yield '<p class="scriptless quiet">If it is in a file, choose that again first.</p>'
