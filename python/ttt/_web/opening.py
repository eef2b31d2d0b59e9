"""Opening a text or a file. Where it does not say which game it holds, the page asks."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from html import unescape
from itertools import islice

import ttt
from ttt import ImpossibleBoardError, Record, Rules, TicTacToe, TicTacToeError
from ttt._match import Match, names_of
from ttt._ttt import open_game
from ttt._web import link
from ttt._web.view import View, check_size
from ttt._words import MARKS, summary

GAMES = {
    Rules(3): "Tic-tac-toe",
    ttt.CONNECT_FOUR: "Connect Four",
    ttt.GOMOKU: "Gomoku",
    ttt.RENJU: "Renju",
}
_LIKELY = GAMES | {ttt.FREESTYLE: "Freestyle gomoku"}
_MOST_LISTED = 500
# In bytes. This is ample for any board that the page takes.
_LONGEST_BOARD = 1 << 17

# The page's own link, alone or in the picture that it gives away.
_LINK = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*+(?:(?:[\w.:/\[\]]{0,99}/)?\?(\w++=[^\s#]{0,65536}+)(?:#\w++)?\s*+\Z"
    rb"|<svg .*<metadata>/\?([^<]{1,65536}+)</metadata>)",
    re.DOTALL,
)
# The page's own list of moves, as in "1. X b2 2. O b1??".
_LISTED_MOVE = rb"(\d{1,4})\.\s*+([XO])\s++([a-z]{0,3}\d{1,4})\?*+(?:\s++|\Z)"
_LIST = re.compile(rb"(?:\xef\xbb\xbf)?\s*+(?:%b){1,1024}" % _LISTED_MOVE)
# A reader takes "5 1 3" for columns, but a person may mean cells.
_SPACED_NUMBERS = re.compile(rb"\s*+[1-9]++(?:[\s,;-]++[1-9]++)++\s*+")


@dataclass
class Question(Exception):
    """What the page must know before it can open a text."""

    words: str
    answers: dict[str, str]
    """Each answer, with the label of its button."""
    has_more: bool = False
    """Whether it lists only some of the games of a collection."""


def open_view(data: bytes, current: View, answer: str, encoding: str | None = None) -> View:
    """`answer` is that to any earlier questions: a game's number, a slash, and its rules."""
    if not data or data.isspace():
        raise TicTacToeError("paste a game, or choose a file")
    if found := _LINK.match(data):
        query = (found[1] or found[2]).decode(errors="replace")
        return replace(link.read(query if found[1] else unescape(query))[0], study="game")
    text, (number, _, rules) = _Text(data, current.match, encoding), answer.partition("/")
    text.choose_game(number)
    return study(text.choose_rules(rules), is_analysed=current.is_analysed)


def study(match: Match, *, is_analysed: bool = False) -> View:
    """The view of an opened game. A position has no moves to review, so it is analysed."""
    is_position = 0 < match.setup == len(match.game.history) and not match.game.is_over
    return View(match, study="game", is_analysed=is_analysed or is_position)


@dataclass
class _Text:
    data: bytes
    current: Match
    encoding: str | None
    index: int | None = None
    is_board: bool = False
    """Whether it has been read as a board."""

    @property
    def likely(self) -> list[Rules]:
        return list(dict.fromkeys([self.current.game.rules, *_LIKELY]))

    @property
    def is_long(self) -> bool:
        return len(self.data) > _LONGEST_BOARD

    def choose_game(self, number: str) -> None:
        """If it is a collection, pick a game by its number from 1."""
        try:
            self._read(None)
        except TicTacToeError as error:
            if error.option == "index" and re.fullmatch("0*[1-9][0-9]{0,8}", number):
                self.index = int(number) - 1
            elif error.option == "index":
                lists = (self._list_games(rules) for rules in [None, *self.likely])
                has_all, _, labels = max(lists, key=lambda each: each[:2])
                answers = {str(n): f"{n}. {label}" for n, label in enumerate(labels, 1)}
                raise Question(f"{error.reason}. Which one?", answers, not has_all) from None

    def choose_rules(self, answer: str) -> Match:
        """The match, if the text can mean only one or the answer names its rules."""
        matches, errors = {}, {}
        for rules in [*self.likely, None]:
            try:
                match = self._read(rules)
                matches[match.game.rules] = match
            except TicTacToeError as error:
                errors[rules] = error
        # A board shows only its size. If no likely game has that, it may be won by any usual line.
        if not matches or (self.is_board and matches.keys().isdisjoint(self.likely)):
            for k in 5, 4, 3:
                with suppress(TicTacToeError):
                    match = self._read(None, k)
                    matches[match.game.rules] = match
        elif len(matches) == 1 and None not in errors and not _SPACED_NUMBERS.fullmatch(self.data):
            return match
        for rules, match in matches.items():
            if summary(rules) == answer:
                return match
        reached = {rules: _progress(error) for rules, error in errors.items()}
        if not matches:
            cause = errors[max([None, *self.likely], key=lambda rules: reached[rules])]
            if self.is_long and cause.option == "rules":
                raise TicTacToeError("this is too long for a board, and no record of a likely game")
            raise cause
        words, number = "Which game is it?", "" if self.index is None else self.index + 1
        if reached.get(own := self.current.game.rules):
            words += f" It does not fit this one: {errors[own].reason or errors[own]}."
        raise Question(words, {f"{number}/{summary(it)}": _title(it) for it in matches})

    def _read(self, rules: Rules | None, k: int | None = None) -> Match:
        if _LIST.fullmatch(self.data):
            return self._replay(rules)
        read = partial(
            open_game,
            self.data,
            k=k,
            index=self.index,
            encoding=self.encoding,
            skips_boards=self.is_long,
        )
        if rules:
            read = partial(read, shape=(rules.rows, rules.cols), k=rules.k, variant=rules.variant)
        # Either side may have begun a board. If both could have, it was as in the current game.
        usual, other = (2, None) if self.current.game.first == 2 else (None, 2)
        try:
            record, form, from_bottom = read(first=usual)
        except TicTacToeError as error:
            if error.option != "first":
                raise
            try:
                record, form, from_bottom = read(first=other)
            except TicTacToeError:
                raise error from None
        check_size(record.game)
        self.is_board |= form == "board"
        match = self._match(record.game, from_bottom)
        return replace(match, setup=record.setup, names=names_of(record))

    def _replay(self, rules: Rules | None) -> Match:
        """Read the page's own list, which counts the rows as the page does."""
        moves = [[part.decode() for part in move] for move in re.findall(_LISTED_MOVE, self.data)]
        first = 1 if moves[0][1] == "X" else 2
        for index, (number, side, _) in enumerate(moves):
            if (int(number), side) != (index + 1, MARKS[3 - first if index % 2 else first]):
                raise TicTacToeError(f"the list lacks move {index + 1}")
        if not rules or rules.has_gravity != moves[0][2].isdecimal():
            raise TicTacToeError("these moves fit no likely game; start theirs, and then open them")
        match = self._match(TicTacToe(rules, first=first), None)
        match.play_all(name for _, _, name in moves)
        return match

    def _match(self, game: TicTacToe, from_bottom: bool | None) -> Match:
        if from_bottom is None:
            is_same = game.rules == self.current.game.rules
            from_bottom = self.current.from_bottom if is_same else game.rules.counts_from_bottom
        return Match(game, self.current.players, from_bottom)

    def _list_games(self, rules: Rules | None) -> tuple[bool, int, list[str]]:
        """Whether these rules read all the games, how many they read, and a label for each."""
        labels: list[str] = []
        with suppress(TicTacToeError):
            records = ttt.read_records(self.data, rules=rules, encoding=self.encoding)
            labels += map(_label, islice(records, _MOST_LISTED))
            return len(labels) < _MOST_LISTED, len(labels), labels
        return False, len(labels), labels


def _progress(error: TicTacToeError) -> int:
    """How well a text began to fit some rules. If at all, it is likely to have a slip in it."""
    return getattr(error, "index", None) or int(isinstance(error, ImpossibleBoardError))


def _title(rules: Rules) -> str:
    return _LIKELY.get(rules) or summary(rules)


def _label(record: Record) -> str:
    names, moves = names_of(record), len(record.game.history) - record.setup
    players = f"{names.get(1, 'X')} \N{EN DASH} {names.get(2, 'O')}" if names else None
    parts = players, record.info.get("result"), f"{moves} move{'s' * (moves != 1)}"
    return ", ".join(filter(None, parts))
