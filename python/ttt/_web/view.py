"""What the page shows of a match, and what its buttons do to that."""

import re
from dataclasses import dataclass, field, replace

from ttt import LimitError, Review, TicTacToe, TicTacToeError
from ttt._match import HUMAN, Match
from ttt._ttt import MAX_SEARCH_CELLS, resume_review
from ttt._words import Cell, link_name

# A review comes in parts, so that no request is long and the graph grows as one watches.
_SECONDS_PER_POSITION, _SECONDS_PER_REQUEST = 0.3, 1.0

Judgement = tuple[list[Cell], float, int | None]
"""A position's expected moves, its score and any proved value, for the side to move."""


@dataclass
class View:
    match: Match
    at: int | None = None
    """How many moves are shown while the match is paused. None shows them all, and play goes on."""
    judgements: list[Judgement] = field(default_factory=list)
    """The review so far, from the last position back."""
    kept: "View | None" = None
    """The game whose moves these have left, with its review."""
    study: str | None = None
    """Where a person moves for both sides: in the whole "game", or in this side "line"."""
    is_analysed: bool = False

    def __post_init__(self) -> None:
        game = self.match.game
        check_size(game)
        sides = game.first, 3 - game.first
        if any(player != sides[index % 2] for index, (_, _, player) in enumerate(game.history)):
            raise TicTacToeError("the page takes only a game in which the sides took turns")
        if self.match.setup > self.length:
            raise TicTacToeError(
                f"setup is {self.match.setup}, but the game has only {self.length}"
            )
        if self.unjudged < 0:
            raise TicTacToeError("the review is longer than the game")
        if self.at is not None or self.judgements:
            self.show(self.shown)

    @property
    def moves(self) -> list[Cell]:
        return [(row, col) for row, col, _ in self.match.game.history]

    @property
    def length(self) -> int:
        return len(self.match.game.history)

    @property
    def shown(self) -> int:
        return self.length if self.at is None else self.at

    @property
    def fork(self) -> int:
        """How many of the moves are those of the kept game too."""
        pairs = list(zip(self.moves, (self.kept or self).moves, strict=False))
        return next((index for index, (own, kept) in enumerate(pairs) if own != kept), len(pairs))

    @property
    def unjudged(self) -> int:
        return self.length - self.match.setup + 1 - len(self.judgements)

    @property
    def is_thinking(self) -> bool:
        return self.at is None and not self.study and self.match.awaits_computer

    @property
    def next_action(self) -> str | None:
        """The action that the page requests next without a click, if there is one."""
        if self.judgements and self.unjudged:
            return "review"
        return "reply" if self.is_thinking else None

    def position(self, moves: int) -> Match:
        """The match after so many moves."""
        game = TicTacToe(self.match.game.rules, first=self.match.game.first)
        game.move_many(self.match.game.history[:moves])
        return replace(self.match, game=game)

    def review(self) -> Review | None:
        return self._judge(0)[1] if self.judgements else None

    def show(self, moves: int) -> None:
        """Go to the position after so many moves, and keep the computer from moving."""
        if not self.match.setup <= moves <= self.length:
            raise TicTacToeError(f"the moves run from {self.match.setup} to {self.length}")
        would_reply = self.match.awaits_computer and not self.study
        self.at = moves if moves < self.length or would_reply else None

    def do(self, action: str) -> None:
        """Apply a link's `do` action. The server handles those that change nothing."""
        if found := re.fullmatch("show-([0-9]{1,9})", action):
            self.show(int(found[1]))
        elif found := re.fullmatch("line-([0-9]{1,9})-(.+)", action):
            self._enter_line(int(found[1]), found[2].split("-"))
        elif action in ("analyse-on", "analyse-off"):
            self.is_analysed = action == "analyse-on"
        elif action == "review":
            self._continue_review()
        elif action == "reply":
            if self.is_thinking:
                self.match.reply()
        elif action == "better":
            review = self.review()
            if not (better := review and self.shown and review.moves[self.shown - 1].better):
                raise TicTacToeError("the review has no better move here")
            self.show(self.shown - 1)
            self._move(link_name(self.match.game.rules, better))
        elif action == "return":
            self._return(self.fork)
        elif action == "restart":
            self.match = replace(self.position(self.match.setup), names={})
            self.at, self.judgements, self.kept, self.study = None, [], None, None
        elif action == "undo":
            self._cut()
            self.match.undo()
        elif action in ("resume", "take-x", "take-o"):
            self._cut()
            self.study = None
            if player := {"take-x": 1, "take-o": 2}.get(action):
                self.match.players[player] = HUMAN
        else:
            self._move(action)

    def _cut(self) -> None:
        """Go on from the position shown. If that leaves the game's moves, they are kept."""
        if not self.kept and (self.study or self.shown < self.length):
            self.kept = View(self.match, judgements=self.judgements)
        self.match, self.at, self.judgements = self.position(self.shown), None, []

    def _move(self, name: str) -> None:
        after = self.position(self.shown)
        if self.at is not None and after.awaits_computer:
            self.study = self.study or "line"
        # A link counts the rows from the top, whatever the board's labels do.
        replace(after, from_bottom=False).choose(name)
        count, history = self.shown + 1, after.game.history
        if self.study and history == self.match.game.history[:count]:
            self.show(count)
        elif self.study == "game" and self.kept and history == self.kept.match.game.history[:count]:
            self._return(count)
        else:
            self._cut()
            self.match = after

    def _enter_line(self, start: int, names: list[str]) -> None:
        """Show the first of these moves, which follow so many others, with the rest ahead."""
        self.study = self.study or "line"
        self.show(start)
        self._cut()
        replace(self.match, from_bottom=False).play_all(names)
        self.show(start + 1)

    def _return(self, moves: int) -> None:
        if not self.kept:
            raise TicTacToeError("these are the game's own moves")
        self.match = replace(self.match, game=self.kept.match.game)
        self.judgements, self.kept = self.kept.judgements, None
        self.study = None if self.study == "line" else self.study
        self.show(moves)

    def _continue_review(self) -> None:
        """Judge some more positions. After the last, go to the losing move."""
        # A user who has stepped to another move during the review is not moved away from it.
        may_jump = not self.unjudged or self.shown == self.length
        self.judgements, review = self._judge(_SECONDS_PER_REQUEST)
        losing = review.losing_move
        is_done = may_jump and not self.unjudged
        self.show(losing + 1 if is_done and losing is not None else self.shown)

    def _judge(self, seconds: float) -> tuple[list[Judgement], Review]:
        game, setup = self.match.game, self.match.setup
        return resume_review(game, setup, self.judgements, _SECONDS_PER_POSITION, seconds)


def check_size(game: TicTacToe) -> None:
    if game.rows * game.cols > MAX_SEARCH_CELLS:
        size = f"{game.rows}x{game.cols}"
        raise LimitError(f"the page takes a board of at most {MAX_SEARCH_CELLS} cells, not {size}")
