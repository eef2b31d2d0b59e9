from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import ClassVar, Literal, Self, SupportsIndex, TypeAlias, final

from typing_extensions import Buffer, disjoint_base

from ttt._results import Evaluation, Report, Review, Solution

__all__ = [
    "CONNECT_FOUR",
    "FREESTYLE",
    "GOMOKU",
    "MAX_SEARCH_CELLS",
    "MAX_TEXT",
    "RENJU",
    "BoardFormatError",
    "Engine",
    "FloatingMoveError",
    "GameOverError",
    "Games",
    "IllegalMoveError",
    "ImpossibleBoardError",
    "InvalidPlayerError",
    "LimitError",
    "Line",
    "OccupiedError",
    "OutOfBoundsError",
    "Record",
    "Rules",
    "TicTacToe",
    "TicTacToeError",
    "Trees",
    "__version__",
    "_restore",
    "analyze",
    "best_move",
    "count_actions",
    "draw",
    "encode",
    "gather",
    "open_actions",
    "open_game",
    "piece",
    "playouts",
    "read",
    "read_records",
    "resume_review",
    "review",
    "rules_of",
    "solve",
    "winning_moves",
    "write_sgf",
]
__version__: str
MAX_SEARCH_CELLS: int
MAX_TEXT: int
CONNECT_FOUR: Rules
FREESTYLE: Rules
GOMOKU: Rules
RENJU: Rules

_Foul: TypeAlias = Literal["overline", "double four", "double three"]
_Cell: TypeAlias = str | SupportsIndex | float | None

class TicTacToeError(ValueError):
    reason: str | None
    place: tuple[int, int] | None
    option: str | None

class IllegalMoveError(TicTacToeError):
    index: int | None

class OutOfBoundsError(IllegalMoveError, IndexError): ...
class OccupiedError(IllegalMoveError): ...
class FloatingMoveError(IllegalMoveError): ...
class GameOverError(IllegalMoveError): ...
class InvalidPlayerError(IllegalMoveError): ...
class BoardFormatError(TicTacToeError): ...
class ImpossibleBoardError(TicTacToeError): ...
class LimitError(TicTacToeError): ...

@final
class Rules:
    def __new__(
        cls,
        n: SupportsIndex,
        *,
        cols: SupportsIndex | None = None,
        k: SupportsIndex | None = None,
        variant: str = "plain",
    ) -> Self: ...
    @property
    def rows(self) -> int: ...
    @property
    def cols(self) -> int: ...
    @property
    def k(self) -> int: ...
    @property
    def variant(self) -> str: ...
    @property
    def has_gravity(self) -> bool: ...
    @property
    def counts_from_bottom(self) -> bool: ...
    def cell_name(
        self, row: SupportsIndex, col: SupportsIndex, *, from_bottom: bool | None = None
    ) -> str: ...
    def parse_cell(self, text: str, *, from_bottom: bool | None = None) -> tuple[int, int]: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Line:
    @property
    def kind(self) -> Literal["row", "column", "diagonal", "anti-diagonal"]: ...
    @property
    def start(self) -> tuple[int, int]: ...
    @property
    def end(self) -> tuple[int, int]: ...
    @property
    def cells(self) -> list[tuple[int, int]]: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@disjoint_base
class TicTacToe:
    __hash__: ClassVar[None]  # type: ignore[assignment]
    rules: Rules
    last_move: tuple[int, int, int] | None
    """The newest (row, col, player)."""
    ending: Literal["line", "full board"] | _Foul | None
    """How the game has ended, if it has."""
    def __init__(
        self,
        n: SupportsIndex | Rules,
        *,
        cols: SupportsIndex | None = None,
        k: SupportsIndex | None = None,
        variant: str | None = None,
        first: SupportsIndex = 1,
    ) -> None: ...
    def move(self, row: SupportsIndex, col: SupportsIndex, player: SupportsIndex) -> int: ...
    def play(self, row: SupportsIndex, col: SupportsIndex) -> int: ...
    def drop(self, col: SupportsIndex) -> int: ...
    def play_action(self, action: SupportsIndex) -> int: ...
    def move_many(self, moves: Iterable[Iterable[SupportsIndex]] | Buffer) -> int: ...
    def undo(self) -> tuple[int, int, int]: ...
    def reset(self) -> None: ...
    def copy(self) -> Self: ...
    @staticmethod
    def from_board(
        board: str | Iterable[_Cell] | Iterable[Iterable[_Cell]],
        *,
        k: SupportsIndex | None = None,
        first: SupportsIndex | None = 1,
        rules: Rules | None = None,
        marks: str | Iterable[_Cell] | None = None,
    ) -> TicTacToe: ...
    @staticmethod
    def from_record(
        text: str,
        *,
        rules: Rules | None = None,
        from_bottom: bool = True,
        index: SupportsIndex | None = None,
    ) -> TicTacToe: ...
    def to_record(self, format: str = "moves", *, from_bottom: bool = True) -> str: ...
    @staticmethod
    def from_json(text: str) -> TicTacToe: ...
    def to_json(self) -> str: ...
    def key(self, *, canonical: bool = False) -> bytes: ...
    @property
    def n(self) -> int: ...
    @property
    def rows(self) -> int: ...
    @property
    def cols(self) -> int: ...
    @property
    def k(self) -> int: ...
    @property
    def first(self) -> int: ...
    @property
    def turn(self) -> int: ...
    @property
    def winner(self) -> int: ...
    @property
    def is_over(self) -> bool: ...
    @property
    def is_draw(self) -> bool: ...
    @property
    def board(self) -> list[list[int]]: ...
    @property
    def history(self) -> list[tuple[int, int, int]]: ...
    @property
    def winning_lines(self) -> list[Line]: ...
    def legal_moves(self) -> list[tuple[int, int]]: ...
    def forbidden_moves(self) -> list[tuple[int, int]]: ...
    def foul(self, row: SupportsIndex, col: SupportsIndex) -> _Foul | None: ...
    def can_win(self, player: SupportsIndex) -> bool: ...
    def has_open_line(self, player: SupportsIndex) -> bool: ...
    def describe(self) -> str: ...
    def to_svg(
        self,
        *,
        numbers: bool = False,
        notes: Mapping[tuple[int, int], str] | None = None,
        from_bottom: bool | None = None,
    ) -> str: ...
    def _repr_svg_(self) -> str | None: ...
    def __getitem__(self, cell: tuple[SupportsIndex, SupportsIndex], /) -> int: ...
    def __eq__(self, other: object, /) -> bool: ...

@final
class Record:
    @property
    def game(self) -> TicTacToe: ...
    @property
    def setup(self) -> int: ...
    @property
    def info(self) -> dict[str, str]: ...

def _restore(cls: type[TicTacToe], json: object, /) -> TicTacToe: ...
def read(
    data: str | bytes | bytearray,
    *,
    rules: Rules | None = None,
    k: SupportsIndex | None = None,
    first: SupportsIndex | None = 1,
    marks: str | Iterable[_Cell] | None = None,
    from_bottom: bool = True,
    index: SupportsIndex | None = None,
    encoding: str | None = None,
) -> TicTacToe: ...
def read_records(
    data: str | bytes | bytearray,
    *,
    rules: Rules | None = None,
    from_bottom: bool = True,
    encoding: str | None = None,
) -> Iterator[Record]: ...
def open_game(
    data: str | bytes,
    *,
    shape: tuple[int, int] | None = None,
    k: int | None = None,
    variant: str | None = None,
    first: int | None = None,
    marks: str | list[str] | None = None,
    from_bottom: bool = True,
    index: int | None = None,
    encoding: str | None = None,
    skips_boards: bool = False,
) -> tuple[Record, Literal["saved", "record", "board"], bool | None]: ...
def write_sgf(game: TicTacToe, setup: int, names: tuple[str | None, str | None]) -> str: ...
def rules_of(game: TicTacToe) -> Rules: ...
def draw(game: TicTacToe, from_bottom: bool, marks_last_move: bool) -> tuple[str, float]: ...
def piece(game: TicTacToe, side: int) -> tuple[str, str | None]: ...
def solve(
    game: TicTacToe,
    *,
    time_limit: float | None = None,
    node_limit: SupportsIndex | None = None,
    stop: Callable[[], object] | None = None,
    progress: Callable[[int], object] | None = None,
) -> Solution: ...
def analyze(
    game: TicTacToe,
    *,
    time_limit: float | None = None,
    node_limit: SupportsIndex | None = None,
    stop: Callable[[], object] | None = None,
) -> dict[tuple[int, int], Evaluation]: ...
def winning_moves(
    game: TicTacToe,
    plies: SupportsIndex,
    *,
    time_limit: float | None = None,
    node_limit: SupportsIndex | None = None,
    stop: Callable[[], object] | None = None,
) -> dict[tuple[int, int], int]: ...
def best_move(
    game: TicTacToe,
    *,
    level: str | SupportsIndex = "hard",
    time_limit: float | None = 1.0,
    node_limit: SupportsIndex | None = None,
    seed: SupportsIndex | None = None,
    stop: Callable[[], object] | None = None,
) -> tuple[int, int]: ...
def review(
    game: TicTacToe,
    *,
    time_limit: float | None = 0.5,
    node_limit: SupportsIndex | None = None,
    start: SupportsIndex = 0,
    stop: Callable[[], object] | None = None,
    progress: Callable[[int], object] | None = None,
) -> Review: ...

_Judgement: TypeAlias = tuple[list[tuple[int, int]], float, int | None]

def resume_review(
    game: TicTacToe, start: int, judgements: list[_Judgement], time_limit: float, seconds: float
) -> tuple[list[_Judgement], Review]: ...
def playouts(
    game: TicTacToe, count: SupportsIndex, *, seed: SupportsIndex | None = None
) -> tuple[int, int, int]: ...

@disjoint_base
class Engine:
    def __new__(cls, memory: SupportsIndex = 64, threads: SupportsIndex = 1) -> Self: ...
    def think(
        self,
        game: TicTacToe,
        time_limit: float | None = 1.0,
        node_limit: SupportsIndex | None = None,
        seed: SupportsIndex | None = None,
        stop: Callable[[], object] | None = None,
        progress: Callable[[Report], object] | None = None,
        *,
        multipv: SupportsIndex = 1,
    ) -> Report: ...
    def clear(self) -> None: ...

_Arrays: TypeAlias = tuple[object, ...]

@final
class Games:
    def __new__(
        cls,
        size: SupportsIndex,
        rules: Rules,
        seed: SupportsIndex | None,
        saved: _Arrays | None = None,
    ) -> Self: ...
    @property
    def size(self) -> int: ...
    def reset(self, step: _Arrays) -> None: ...
    def reset_to(self, given: Iterable[TicTacToe], step: _Arrays) -> None: ...
    def restart(
        self, which: bytes, start: TicTacToe, given: Iterable[SupportsIndex], step: _Arrays
    ) -> None: ...
    def game(self, index: int) -> TicTacToe: ...
    def step(self, given: Iterable[SupportsIndex], step: _Arrays) -> None: ...
    def sample(self, out: _Arrays) -> None: ...
    def snapshot(self, out: _Arrays) -> int: ...

@final
class Trees:
    def __new__(
        cls,
        games: Games,
        simulations: SupportsIndex,
        gumbel: SupportsIndex,
        c_puct: float,
        noise: float | None,
        alpha: float,
        seed: SupportsIndex | None,
    ) -> Self: ...
    def observe(self, out: _Arrays) -> None: ...
    def advance(self, logits: object, values: object, out: _Arrays) -> bool: ...

def gather(games: Iterable[TicTacToe]) -> list[TicTacToe]: ...
def encode(games: list[TicTacToe], out: _Arrays) -> None: ...
def count_actions(rules: Rules) -> int: ...
def open_actions(game: TicTacToe) -> bytes: ...
