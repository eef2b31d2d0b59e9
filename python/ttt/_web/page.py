"""The whole page. Text from a link, a form or a file is escaped."""

import base64
import hashlib
from collections.abc import Iterator
from html import escape
from importlib.resources import files
from string import Template

from ttt import TicTacToe
from ttt._match import HUMAN, Match
from ttt._ttt import piece
from ttt._web import analysis, board, exports, forms, link, moves
from ttt._web.markup import attributes, button, data_url, label, sentence
from ttt._web.opening import GAMES
from ttt._web.view import View
from ttt._words import MARKS, Cell, outcome

_FRAME, _GAME, _STYLE, _SCRIPT = (
    files("ttt._web").joinpath(name).read_text("utf-8")
    for name in ("frame.html", "game.html", "page.css", "page.js")
)
_SCRIPT_HASH = base64.b64encode(hashlib.sha256(_SCRIPT.encode()).digest()).decode()

HEADERS = {
    "Content-Type": "text/html; charset=utf-8",
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:; "
    f"script-src 'sha256-{_SCRIPT_HASH}'; connect-src 'self'; form-action 'self'; base-uri 'none'",
    "Vary": "Prefer",
}


def game(
    view: View,
    *,
    hint: Cell | None = None,
    refusal: forms.Refusal | None = None,
    found: analysis.Analysis | None = None,
) -> str:
    match, review = view.position(view.shown), view.review()
    news, rings = match.last_move(), {"hint": hint}
    if hint:
        news = f"Hint: {match.move_name(hint)}"
    elif review and match.last_cell:
        news, move = news + moves.comment(view, review), review.moves[view.shown - 1]
        if move.better or view.shown - 1 == review.losing_move:
            # The better move is the other side's, and would be taken for one of the candidates.
            rings = {"mistake": move.move, "better move": None if view.is_analysed else move.better}
    status, following = _status(view, match), link.to(view, view.next_action) or ""
    # The players are sent by their own fields.
    state = {name: value for name, value in link.fields(view).items() if name not in ("x", "o")}
    body = Template(_GAME).substitute(
        status
        | board.parts(match, rings, is_open=not view.is_thinking)
        | moves.parts(view, review)
        | analysis.parts(view, found)
        | forms.parts(view, refusal),
        next=escape(following),
        games="".join(_games(match)),
        state="".join(
            f"<input {attributes(type='hidden', name=name, value=value)}>"
            for name, value in state.items()
        ),
        news=f"{news}." if news else "",
        tools="".join(_tools(view, match)),
        exports="".join(exports.rows(view)),
        script=_SCRIPT,
    )
    title = ". ".join(filter(None, (news, status["headline"])))
    # Without scripts the page refreshes to `following`, which would hide a refusal unread.
    return _frame(title, body, "" if refusal else following)


def refusal(reason: str) -> str:
    title = "This game cannot be opened"
    body = f"""<div class="card refusal"><h2>{title}</h2><p role="alert">{escape(reason)}</p>
<p><a href="/">Start a new game</a>, or go back.</p></div>"""
    return _frame(title, body)


def _frame(title: str, body: str, following: str = "") -> str:
    refresh = f'<meta http-equiv="refresh" content="0; url={escape(following)}">'
    return Template(_FRAME).substitute(
        title=title,
        icon=data_url("image/svg+xml", piece(TicTacToe(3), 1)[0]),
        refresh=refresh if following else "",
        style=_STYLE,
        body=body,
    )


def _status(view: View, match: Match) -> dict[str, str]:
    game, players = match.game, match.players
    pieces, subject = {player: piece(game, player) for player in MARKS}, game.winner or game.turn
    colour = {player: f" ({name})" if name else "" for player, (_, name) in pieces.items()}
    headline, note = outcome(game, match.from_bottom)
    if view.is_thinking:
        headline = f"{MARKS[subject]} is thinking"
    elif match.awaits_computer and not view.study:
        note = "paused"
    people = [player for player in MARKS if players[player] == HUMAN]
    names = {player: label(who) for player, who in players.items()}
    who = f"X is {names[1]}, and O is {names[2]}."
    if view.study:
        who = "You move for both sides."
    elif len(people) == 2:
        who = "You play both sides."
    elif people:
        [you] = people
        who = f"You are {MARKS[you]}{colour[you]}, against {names[3 - you]}."
    return {
        "icon": '<svg aria-hidden="true" height="0"></svg>' if game.is_draw else pieces[subject][0],
        "headline": headline if game.is_draw else headline + colour[subject],
        "details": f"{sentence(note)} {who}".strip(),
    }


def _games(match: Match) -> Iterator[str]:
    for rules, name in GAMES.items():
        new = View(Match(TicTacToe(rules), match.players, rules.counts_from_bottom))
        is_current = rules == match.game.rules
        yield f"<a {attributes(href=link.write(new), aria_current=is_current)}>{name}</a>"
    is_custom = match.game.rules not in GAMES
    yield f"<a {attributes(href='#new', aria_current=is_custom)}>Custom</a>"


def _tools(view: View, match: Match) -> Iterator[str]:
    """The buttons beside the board.

    Hidden ones are written too. The script updates nodes by position, so without them a button
    could turn into another just as it is pressed.
    """
    is_over, is_paused = match.game.is_over, view.at is not None or bool(view.study)
    is_watched = HUMAN not in match.players.values() and not is_over and not view.study
    if is_paused:
        kind = match.awaits_computer and not view.study and "primary"
        yield button("resume", "Play on", class_=kind, enabled=not is_over)
    else:
        yield button(f"show-{view.length}", "Pause", hidden=not is_watched)
    for mark in MARKS.values():
        yield button(f"take-{mark.lower()}", f"Take over {mark}", hidden=not is_watched)
    yield button("undo", "Undo", enabled=match.can_undo, hidden=is_watched or is_paused)
    has_hint = not (is_watched or is_over or view.is_analysed)
    yield button("hint", "Hint", enabled=not view.is_thinking, hidden=not has_hint)
    can_restart = is_over and view.length > match.setup and not view.study
    yield button("restart", "Play again", class_="primary", hidden=not can_restart)
