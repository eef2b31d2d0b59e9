"""Connect Four's opening book, as each search uses it. Core's tests check its entries."""

import pytest

import ttt
from ttt import CONNECT_FOUR, TicTacToe

# Far too few to prove any of these positions.
FEW = {"node_limit": 2000}
# The known results of the first move, by column.
FIRST_MOVES = [(-1, 40), (-1, 42), (0, None), (1, 41), (0, None), (-1, 42), (-1, 40)]


def scores(game):
    found = sorted(ttt.analyze(game, **FEW).items(), key=lambda item: item[0][1])
    return [(each.value, each.plies) for _, each in found]


@pytest.mark.parametrize("first", [1, 2])
def test_every_search_knows_the_first_move(first):
    game = TicTacToe(CONNECT_FOUR, first=first)
    assert scores(game) == FIRST_MOVES
    assert (ttt.solve(game, **FEW).value, ttt.solve(game, **FEW).move) == (1, (5, 3))
    assert [ttt.winning_moves(game, plies, **FEW) for plies in (40, 41)] == [{}, {(5, 3): 41}]
    report = ttt.Engine().think(game, **FEW)
    assert (report.move, report.value, report.plies) == ((5, 3), 1, 41)
    ranked = ttt.Engine().think(game, multipv=7, **FEW).candidates
    assert {each.move[1]: (each.value, each.plies) for each in ranked} == dict(
        enumerate(FIRST_MOVES)
    )


@pytest.mark.parametrize("multipv", [1, 2])
def test_given_time_a_line_runs_to_the_end(multipv):
    game = TicTacToe.from_record("44455")
    for found in ttt.Engine().think(game, time_limit=None, multipv=multipv).candidates:
        winner = game.turn if found.value == 1 else 3 - game.turn
        assert (game.copy().move_many(found.line), len(found.line)) == (winner, found.plies)


def test_however_a_position_of_7_marks_was_reached():
    game = TicTacToe.from_record("1426457")
    swapped = TicTacToe(CONNECT_FOUR, first=2)
    swapped.move_many([(row, col, 3 - player) for row, col, player in game.history])
    for same in swapped, ttt.read(str(game), rules=CONNECT_FOUR), TicTacToe.from_record("2416457"):
        assert scores(same) == scores(game)
    assert scores(TicTacToe.from_record("7462431")) == scores(game)[::-1]


def test_a_position_that_turns_cannot_reach_is_searched():
    game = TicTacToe(CONNECT_FOUR)
    game.move_many([(5, 0, 1), (5, 6, 1), (4, 0, 1)])
    with pytest.raises(TimeoutError):
        ttt.solve(game, **FEW)


def test_only_the_last_level_has_it():
    def errors(level):
        games = [TicTacToe.from_record(f"{a}{b}") for a in "1234" for b in "1357"]
        moves = [(ttt.analyze(it), ttt.best_move(it, level=level, seed=0, **FEW)) for it in games]
        return sum(all[move].value < max(it.value for it in all.values()) for all, move in moves)

    assert errors("hard") == 0 < errors(9)


def test_a_review_proves_the_opening():
    game = TicTacToe.from_record("41717262")
    moves = ttt.review(game, **FEW).moves
    while game.history:
        row, col, _ = game.undo()
        truth, move = ttt.analyze(game), moves.pop()
        assert (move.value, move.value_after) == (
            max(it.value for it in truth.values()),
            truth[row, col].value,
        )


def test_progress_gets_the_candidates_before_their_lines_are_searched_for():
    reports = []
    ttt.Engine().think(TicTacToe(CONNECT_FOUR), multipv=7, progress=reports.append, **FEW)
    assert [(report.value, len(report.candidates)) for report in reports] == [(1, 7)]
