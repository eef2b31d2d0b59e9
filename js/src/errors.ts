// The errors, as Python has them. Each spells out its name, which a minifier would change.

/** A value that ttt refuses. The call has changed nothing. */
export class TicTacToeError extends Error {
  name = "TicTacToeError";
  /** Where text is refused, the message without its advice. */
  reason: string | null = null;
  /** The line and the column of the fault, from 1. */
  place: [line: number, column: number] | null = null;
  /** The option that would settle it. */
  option: string | null = null;
}

/** A move that the rules do not allow. */
export class IllegalMoveError extends TicTacToeError {
  name = "IllegalMoveError";
  /** Which of a sequence of moves was refused. */
  index: number | null = null;
}

/** The cell is off the board. A negative index always is. */
export class OutOfBoundsError extends IllegalMoveError {
  name = "OutOfBoundsError";
}

/** The cell already holds a mark. */
export class OccupiedError extends IllegalMoveError {
  name = "OccupiedError";
}

/** With gravity, the cell below is free. */
export class FloatingMoveError extends IllegalMoveError {
  name = "FloatingMoveError";
}

/** The game is already won or drawn. */
export class GameOverError extends IllegalMoveError {
  name = "GameOverError";
}

/** The player is neither 1 nor 2. */
export class InvalidPlayerError extends IllegalMoveError {
  name = "InvalidPlayerError";
}

/** Text that is unreadable or ambiguous. */
export class BoardFormatError extends TicTacToeError {
  name = "BoardFormatError";
}

/** A board that play cannot reach. */
export class ImpossibleBoardError extends TicTacToeError {
  name = "ImpossibleBoardError";
}

/** The job is larger than ttt takes on. */
export class LimitError extends TicTacToeError {
  name = "LimitError";
}

/** A limit or a signal ended a search before it had a proof. */
export class TimeoutError extends Error {
  name = "TimeoutError";
}

/** The machine cannot supply the memory. */
export class MemoryError extends Error {
  name = "MemoryError";
}

const CLASSES: Record<string, new (message: string) => Error> = {
  BoardFormatError,
  FloatingMoveError,
  GameOverError,
  ImpossibleBoardError,
  InvalidPlayerError,
  LimitError,
  MemoryError,
  OccupiedError,
  OutOfBoundsError,
  TicTacToeError,
  TimeoutError,
  TypeError,
};

/** @internal For errors that come from WebAssembly or from a worker. `fields` is JSON. */
export function makeError(name: string, message: string, fields = "{}"): Error {
  return Object.assign(new (CLASSES[name] ?? Error)(message), JSON.parse(fields));
}
