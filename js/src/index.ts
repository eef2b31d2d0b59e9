export {
  BoardFormatError,
  FloatingMoveError,
  GameOverError,
  IllegalMoveError,
  ImpossibleBoardError,
  InvalidPlayerError,
  LimitError,
  MemoryError,
  OccupiedError,
  OutOfBoundsError,
  TicTacToeError,
  TimeoutError,
} from "./errors.js";
export { read, readRecords, TicTacToe } from "./game.js";
export { CONNECT_FOUR, FREESTYLE, GOMOKU, RENJU, Rules } from "./rules.js";
export { analyze, bestMove, Engine, playouts, review, solve, winningMoves } from "./search.js";
export type * from "./types.js";
