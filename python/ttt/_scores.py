"""The findings of the engine and of a review, in words."""

from collections.abc import Callable

from ttt._results import Candidate, Review
from ttt._ttt import Rules
from ttt._words import MARKS, Cell

RESULTS = {1: "win", 0: "draw", -1: "loss"}
# An estimate that is nearer to 0 than this favours neither side.
_LEVEL = 0.2


def format_score(score: float | None, value: int | None) -> str:
    """A score in words: "win", "draw" or "loss" if it is proved, or else such as "+0.25"."""
    if score is None:
        return ""
    estimate = max(-0.99, min(score, 0.99))  # Rounding must not make it look like a proof.
    return f"{round(estimate, 2) + 0:+.2f}" if value is None else RESULTS[value]


def outlook(found: Candidate) -> str:
    """As `format_score`, with the plies to the end, as in "wins in 3"."""
    if not found.plies:
        return format_score(found.score, found.value)
    return f"{'wins' if found.value == 1 else 'loses'} in {found.plies}"


def prospect(best: Candidate, mover: str) -> str:
    """The verdict on a position, from its best move."""
    if best.value is not None:
        return f"{mover} {outlook(best)}." if best.value else "It is a draw with perfect play."
    if abs(best.score) < _LEVEL:
        return "The game is probably level."
    return f"{mover} is probably {'ahead' if best.score > 0 else 'behind'}."


def breadth(rules: Rules) -> int:
    """How many candidates to show."""
    return rules.cols if rules.has_gravity else 5


def advice(found: Review, index: int, name: Callable[[Cell], str]) -> str:
    """What was better than a move. The words for the losing move say already how sure they are."""
    move = found.moves[index]
    is_doubtful = None in (move.value, move.value_after) and index != found.losing_move
    better = f"{name(move.better or move.move)} ({format_score(move.score, move.value)})"
    return f"{'Probably better' if is_doubtful else 'Better'} was {better}"


def blame(found: Review) -> str:
    """What to call the move by which the game was lost."""
    return "the losing move" if found.is_proved else "probably the losing move"


def verdict(found: Review, name: Callable[[Cell], str], sides: dict[int, str] = MARKS) -> str:
    """Where the game was lost, and what was better."""
    if found.loser is None:
        return "Nobody has won, and no forced win was found in the last position."
    loser = sides[found.loser]
    if found.losing_move is None:
        own = [move for move in found.moves if move.player == found.loser and move.best]
        if own and own[0].value != -1:
            return f"{loser} lost, but no single move was found to blame."
        return f"{loser} was lost from the start."
    lost = found.moves[found.losing_move]
    words = f"{loser} {'' if found.is_proved else 'probably '}lost the game"
    better = advice(found, found.losing_move, name)
    return f"{words} at move {found.losing_move + 1}, {name(lost.move)}. {better}."
