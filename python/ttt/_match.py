"""A game and who plays it: what the terminal and the page have in common."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ttt import (
    FloatingMoveError,
    GameOverError,
    IllegalMoveError,
    OccupiedError,
    OutOfBoundsError,
    Record,
    TicTacToe,
    TicTacToeError,
    best_move,
)
from ttt._words import MARKS, Cell, last_cell, move_name, parse_cell, parse_column

HUMAN = "human"
NAMED_LEVELS = {"easy": 2, "medium": 3, "hard": 10}
PLAYERS = (HUMAN, *NAMED_LEVELS, *map(str, range(1, 11)))
USUAL_PLAYERS = {1: HUMAN, 2: "hard"}
_LONGEST_NAME = 60


def names_of(record: Record) -> dict[int, str]:
    """Who played each of 1 and 2, where the record says."""
    names = {1: record.info.get("black"), 2: record.info.get("white")}
    return {side: shortened(name) for side, name in names.items() if name}


def shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


@dataclass
class Match:
    game: TicTacToe
    players: dict[int, str]
    """One of PLAYERS for each of 1 and 2."""
    from_bottom: bool = False
    """Whether the people count the rows from the bottom."""
    setup: int = 0
    """How many of the first moves are setup stones, which cannot be taken back."""
    names: dict[int, str] = field(default_factory=dict)
    """The names that a record gives for 1 and 2."""

    def name(self, cell: Cell) -> str:
        return self.game.rules.cell_name(*cell, from_bottom=self.from_bottom)

    def move_name(self, cell: Cell) -> str:
        """The cell's name, or with gravity its column's."""
        return move_name(self.game.rules, cell, self.from_bottom)

    @property
    def awaits_computer(self) -> bool:
        return not self.game.is_over and self.players[self.game.turn] != HUMAN

    @property
    def can_undo(self) -> bool:
        return any(
            self.players[player] == HUMAN for _, _, player in self.game.history[self.setup :]
        )

    @property
    def last_cell(self) -> Cell | None:
        return last_cell(self.game) if len(self.game.history) > self.setup else None

    @property
    def barred(self) -> set[Cell]:
        """The forbidden cells that a person may not play, unless they are the only moves left."""
        game = self.game
        cells = set(game.forbidden_moves()) if game.turn == game.first else set()
        return cells if cells and len(cells) < len(game.legal_moves()) else set()

    def choose(self, text: str) -> None:
        """Make a person's move, but refuse a forbidden one, which would lose the game."""
        barred = self.barred
        if barred and (cell := parse_cell(self.game.rules, text, self.from_bottom)) in barred:
            raise IllegalMoveError(self.objection(cell))
        self.play(text)

    def objection(self, cell: Cell) -> str:
        """Why a person may not play a cell that is taken or barred."""
        game, name = self.game, self.name(cell)
        if game[cell]:
            return f"{name} already holds {MARKS[game[cell]]}"
        return f"{name} is forbidden: {MARKS[game.first]} would lose by the {game.foul(*cell)}"

    def play_all(self, moves: Iterable[str]) -> None:
        """An error has the move's number in its message, and its `index` in the history."""
        for move in moves:
            try:
                self.play(move)
            except TicTacToeError as error:
                refusal = IllegalMoveError(f"move {len(self.game.history) + 1}: {error}")
                refusal.index = len(self.game.history)
                raise refusal from None

    def play(self, text: str) -> None:
        """Make a typed move. An error names the move as people do, not by indices from 0."""
        game, rules = self.game, self.game.rules
        if (col := parse_column(rules, text)) is not None:
            return self._drop(col)
        cell = parse_cell(rules, text, self.from_bottom)
        try:
            game.play(*cell)
        except OutOfBoundsError:
            corner = rules.cell_name(game.rows - 1, game.cols - 1, from_bottom=False)
            named = " ".join(text.split())
            raise OutOfBoundsError(
                f"{named} is off the board, which runs from a1 to {corner}"
            ) from None
        except OccupiedError:
            raise OccupiedError(self.objection(cell)) from None
        except GameOverError:
            raise GameOverError(f"{self.name(cell)} comes after the end of the game") from None
        except FloatingMoveError:
            raise FloatingMoveError(f"{self.name(cell)} has a free cell below it") from None

    def _drop(self, col: int) -> None:
        name = f"column {col + 1}"
        try:
            self.game.drop(col)
        except OutOfBoundsError:
            raise OutOfBoundsError(
                f"{name} is off the board, which runs from 1 to {self.game.cols}"
            ) from None
        except OccupiedError:
            raise OccupiedError(f"{name} is full") from None
        except GameOverError:
            raise GameOverError(f"{name} comes after the end of the game") from None

    def reply(self) -> None:
        """Make the computer's move."""
        self.game.play(*best_move(self.game, level=self.players[self.game.turn]))

    def hint(self) -> Cell:
        # The seed is fixed so that asking twice gives the same hint where several moves are equal.
        return best_move(self.game, seed=0)

    def undo(self) -> None:
        """Take back a person's last move, and the computer's reply to it."""
        if not self.can_undo:
            raise TicTacToeError("there is no move of yours to undo")
        while self.players[self.game.undo()[2]] != HUMAN:
            pass

    def last_move(self) -> str:
        """Words such as "O played b2", or "" if no move has been played."""
        if (cell := self.last_cell) is None:
            return ""
        return f"{MARKS[self.game[cell]]} played {self.move_name(cell)}"
