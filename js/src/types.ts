// The plain values that calls take and give.

import type { Rules } from "./rules.js";

/** Rows and columns count from 0, and row 0 is at the top. */
export type Cell = [row: number, col: number];
export type Move = [row: number, col: number, player: Player];
/** 1 is X, and 2 is O. */
export type Player = 1 | 2;
/** A win, a draw or a loss. */
export type Value = 1 | 0 | -1;
export type Variant = "plain" | "exact" | "renju" | "gravity";
export type Foul = "overline" | "double four" | "double three";
export type Ending = "line" | "full board" | Foul;
/** From 1 to 10. The names are 2, 3 and 10. */
export type Level = number | "easy" | "medium" | "hard";

/** A winning line: the whole run of marks, even where it is longer than k. */
export interface Line {
  kind: "row" | "column" | "diagonal" | "anti-diagonal";
  /** The top end, or a row's left end. */
  start: Cell;
  end: Cell;
  cells: Cell[];
}

export interface RulesOptions {
  /** By default the board is square. */
  cols?: number | null;
  /** The length of a line that wins: by default a whole side, and under renju 5. */
  k?: number | null;
  variant?: Variant | null;
}

/** What one cell of a board holds, such as `"X"`, `1` or `null`. */
export type Mark = string | number | boolean | null | undefined;

export interface BoardOptions {
  rules?: Rules | null;
  k?: number | null;
  /** Who began. With `null` the players need not have taken turns. */
  first?: number | null;
  /** The symbols of X, O and an empty cell, such as `"BW."` or `[0, 1, -1]`. */
  marks?: string | readonly Mark[] | null;
}

export interface RecordOptions {
  rules?: Rules | null;
  /** Whether row 1 of a list of moves is at the bottom, as it is by default. */
  fromBottom?: boolean;
  /** Picks a game, from 0, if there are several. */
  index?: number | null;
}

export interface EncodingOptions {
  /**
   * The encoding of bytes, as a WHATWG label such as `"gbk"`. The default is that of a byte-order
   * mark, or else of SGF's `CA` property, or else UTF-8.
   */
  encoding?: string | null;
}

/** A game, and what its record says of it. */
export interface GameRecord<Game> {
  game: Game;
  /** How many moves at the start of the history only set up a position. */
  setup: number;
  /** What is certain. The result is `"1-0"` if black won, `"0-1"` or `"1/2-1/2"`. */
  info: { black?: string; white?: string; result?: string; date?: string; event?: string };
}

export interface Limits {
  /** In seconds, and `null` for none. Beside a `nodeLimit` it has no default. */
  timeLimit?: number | null;
  nodeLimit?: number | null;
  /** Ends the search as a limit does. */
  signal?: AbortSignal | null;
}

export interface Seeded {
  /** Fixes the choice among equal moves. */
  seed?: number | bigint | null;
}

export interface Watched<Progress> {
  /** An error from it ends the search, and rejects its promise. */
  onProgress?: ((progress: Progress) => unknown) | null;
}

export interface Solution {
  /** For the side to move. */
  value: Value;
  /** It keeps the value, though not always by the shortest way. */
  move: Cell;
  nodes: number;
}

/** What is proved of one move, for the side that makes it. */
export interface Evaluation {
  move: Cell;
  value: Value;
  /** The moves to the end, with this one, if the winner hurries and the loser holds out. */
  plies: number | null;
}

/** What an engine has found out about one move, for the side that makes it. */
export interface Candidate {
  move: Cell;
  /** The moves that it expects, from `move` on. */
  line: Cell[];
  /** The expected result, from -1 to 1. Only a proof gives either end. */
  score: number;
  /** The result, if it is proved. */
  value: Value | null;
  /** With a proved win or loss, the most moves that are left if the winner follows the proof. */
  plies: number | null;
}

/** The best candidate, and the search that found it. */
export interface Report extends Candidate {
  depth: number;
  nodes: number;
  /** The best `multipv` moves, best first. */
  candidates: Candidate[];
}

/** Scores and values are the mover's. What is not known is `null`. */
export interface ReviewedMove {
  player: Player;
  move: Cell;
  /** The move itself, unless a search of the position after another rates that higher. */
  best: Cell | null;
  /** The expected moves, from `best` on. */
  line: Cell[] | null;
  score: number | null;
  value: Value | null;
  scoreAfter: number | null;
  valueAfter: Value | null;
  /** `best`, if the move gave away enough to mention. */
  better: Cell | null;
}

export interface Review {
  moves: ReviewedMove[];
  /** The side that has lost, or that is proved lost where the moves end. */
  loser: Player | null;
  /** The index of the move by which it lost. Without a proof, the one that gave away the most. */
  losingMove: number | null;
  isProved: boolean;
}
