"""The moves on the page: the list, the buttons that step through it, and the review's graph."""

from collections.abc import Iterator

from ttt import Review
from ttt._scores import advice, blame, format_score, verdict
from ttt._web.markup import button
from ttt._web.view import View
from ttt._words import MARKS, Cell, link_name


def parts(view: View, review: Review | None) -> dict[str, str]:
    return {
        "steps": "".join(_steps(view)),
        "back": button("return", "Back to the game", hidden=not view.kept),
        "moves": "".join(_list(view, review)),
        "review": _review(view, review) if review else '<div class="review" hidden></div>',
    }


def comment(view: View, review: Review) -> str:
    """What the review says of the last move that is shown, to follow "O played b2"."""
    move = review.moves[view.shown - 1]
    if move.score is None:
        return ""
    words = f" ({format_score(move.score_after, move.value_after)})"
    if view.shown - 1 == review.losing_move:
        words = f", {blame(review)}"
    if move.better:
        words += f". {advice(review, view.shown - 1, view.match.move_name)}"
    return words


def line_button(view: View, start: int, head: str, line: list[Cell]) -> str:
    """A button that steps into a line, which begins after so many moves."""
    match = view.match
    action = "-".join(["line", str(start), *(link_name(match.game.rules, cell) for cell in line)])
    names = " ".join(match.move_name(cell).removeprefix("column ") for cell in line)
    return button(action, f"{head} <span>{names}</span>", class_="line")


def _steps(view: View) -> Iterator[str]:
    start, end, shown = view.match.setup, view.length, view.shown
    for name, path, target in (
        ("To the beginning", "M7 6v12M18 6l-6 6 6 6", start),
        ("Previous move", "M15 6l-6 6 6 6", max(start, shown - 1)),
        ("Next move", "M9 6l6 6-6 6", min(end, shown + 1)),
        ("To the end", "M17 6v12M6 6l6 6-6 6", end),
    ):
        arrow = f'<svg viewBox="0 0 24 24" aria-hidden="true"><path d="{path}"/></svg>'
        yield button(f"show-{target}", arrow, enabled=target != shown, aria_label=name, title=name)
    yield button("review", "Review", enabled=end > start)
    is_on = view.is_analysed
    action = "analyse-off" if is_on else "analyse-on"
    yield button(action, "Analyse", role="switch", aria_checked=is_on or "false")


def _list(view: View, review: Review | None) -> Iterator[str]:
    match, shown, fork = view.match, view.shown, view.fork
    for index, (row, col, player) in list(enumerate(match.game.history))[match.setup :]:
        name = f"{MARKS[player]} {match.move_name((row, col))}"
        short = name.replace("column ", "")
        sign, note = "", ""
        if review and index == review.losing_move:
            sign, note = "??", f", {blame(review)}"
        elif review and review.moves[index].better:
            sign, note = "?", ", a mistake"
        yield button(
            f"show-{index + 1}",
            f"<small>{index + 1}.</small> {short}<b>{sign}</b>",
            aria_label=f"Move {index + 1}: {name}{note}",
            aria_current=index + 1 == shown,
            class_=index >= fork and "aside",
            tabindex=-1,
        )


def _review(view: View, review: Review) -> str:
    match, count = view.match, view.length - view.match.setup
    words = f"Reviewing: {count - view.unjudged} of {count} moves…"
    if not view.unjudged:
        words = verdict(review, match.move_name)
    jumps = "".join(
        button(f"show-{moves}", "", tabindex=-1) for moves in range(match.setup, view.length + 1)
    )
    return (
        f'<div class="review card"><div class="graph">{_graph(view, review)}'
        f'<span>X</span><span>O</span><div aria-hidden="true">{jumps}</div></div>'
        f'<p aria-live="polite">{words}</p>{_better_line(view, review)}</div>'
    )


def _better_line(view: View, review: Review) -> str:
    """That of the last move that is shown, if it was a mistake, or else of the losing move."""
    is_mistake = view.shown and review.moves[view.shown - 1].better
    index = view.shown - 1 if is_mistake else review.losing_move
    if index is None or not (line := review.moves[index].line):
        return ""
    return line_button(view, index, f"<b>Better at move {index + 1}:</b>", line)


def _graph(view: View, review: Review) -> str:
    """The score after each number of moves. A position is one unit wide, and X's win is on top."""
    heights: dict[int, float] = {}
    for index, move in enumerate(review.moves):
        if move.score is not None and move.score_after is not None:
            sign = -1 if move.player == 1 else 1
            heights |= {index: sign * move.score, index + 1: sign * move.score_after}
    points = " ".join(f"{moves},{height:.2f}" for moves, height in heights.items())
    start, end, losing = view.match.setup, view.length, review.losing_move
    dot = "" if losing is None else f"M{losing + 1} {heights[losing + 1]:.2f}h0"
    return (
        f'<svg viewBox="{start - 0.5} -1.2 {end - start + 1} 2.4" preserveAspectRatio="none"'
        ' role="img" aria-label="The score by move, with X ahead above the line">'
        f'<polygon points="{min(heights, default=end)},0 {points} {end},0"/>'
        f'<path class="axes" d="M{start - 0.5} 0H{end + 0.5}M{view.shown} -1.2v2.4"/>'
        f'<polyline points="{points}"/><path class="losing" d="{dot}"/></svg>'
    )
