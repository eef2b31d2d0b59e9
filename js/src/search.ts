// The searches. Each takes a copy of the game when it is called, and runs in a worker.

import { integer, options, refuse, string } from "./check.js";
import { core } from "./core.js";
import { TicTacToeError } from "./errors.js";
import { saved, type TicTacToe } from "./game.js";
import { forget, run } from "./pool.js";
import type * as T from "./types.js";

function timeLimit(value: unknown, name: string): number {
  if (typeof value !== "number") return refuse(value, name, "a number");
  if (!(value >= 0)) throw new TicTacToeError(`${name} must be 0 or more seconds, not ${value}`);
  return value;
}

function signal(value: unknown, name: string): AbortSignal {
  return value instanceof AbortSignal ? value : refuse(value, name, "an AbortSignal");
}

function onProgress(value: unknown, name: string): (progress: unknown) => unknown {
  return typeof value === "function" ? (value as () => unknown) : refuse(value, name, "a function");
}

/** Its low 64 bits, as text, since JSON's numbers hold fewer. */
function seed(value: unknown, name: string): string {
  return `${BigInt.asUintN(64, typeof value === "bigint" ? value : BigInt(integer(value, name)))}`;
}

function level(value: unknown, name: string): string {
  return typeof value === "string" ? string(value, name) : `${integer(value, name)}`;
}

const LIMITS = { timeLimit, nodeLimit: integer, signal };

interface Checked {
  timeLimit?: number | null;
  seed?: string | null;
  signal?: AbortSignal | null;
  onProgress?: ((progress: unknown) => unknown) | null;
}

function search<Result>(
  call: unknown,
  game: TicTacToe,
  checked: Checked,
  engine?: number,
): Promise<Result> {
  const { signal, onProgress, ...request } = checked;
  request.seed ??= `${Math.floor(Math.random() * 2 ** 53)}`;
  // JSON has no infinity, and a limit that is left out has its default.
  if (request.timeLimit !== undefined) {
    request.timeLimit = Math.min(request.timeLimit ?? Infinity, 1e30);
  }
  return run({ ...request, call, game: saved(game) }, engine, signal, onProgress);
}

/**
 * Proves how the game ends with perfect play. With no proof at a limit it rejects with a
 * `TimeoutError`. `onProgress` gets the nodes so far, a few times a second.
 */
export async function solve(
  game: TicTacToe,
  given?: T.Limits & T.Watched<number>,
): Promise<T.Solution> {
  return search("solve", game, options(given, { ...LIMITS, onProgress }));
}

/** Proves the value and the distance to the end of every legal move, or rejects as `solve` does. */
export async function analyze(game: TicTacToe, given?: T.Limits): Promise<T.Evaluation[]> {
  return search("analyze", game, options(given, LIMITS));
}

/** Finds every move that forces a win within `plies`, or rejects as `solve` does. */
export async function winningMoves(
  game: TicTacToe,
  plies: number,
  given?: T.Limits,
): Promise<T.Evaluation[]> {
  return search({ winningMoves: integer(plies, "plies") }, game, options(given, LIMITS));
}

/** Chooses a move for the side to move. The default level is "hard", with a second to think. */
export async function bestMove(
  game: TicTacToe,
  given?: T.Limits & T.Seeded & { level?: T.Level },
): Promise<T.Cell> {
  return search("bestMove", game, options(given, { ...LIMITS, seed, level }));
}

/** Plays `count` uniformly random games from here. A signal rejects it with a `TimeoutError`. */
export async function playouts(
  game: TicTacToe,
  count: number,
  given?: T.Seeded & Pick<T.Limits, "signal">,
): Promise<[xWins: number, oWins: number, draws: number]> {
  return search({ playouts: integer(count, "count") }, game, options(given, { seed, signal }));
}

/**
 * Finds what each move from `start` on was worth, and where the game was lost. The limits are for
 * each position, by default half a second. It works from the last move back, and a signal ends it
 * with what it has. `onProgress` gets the number of moves that are done.
 */
export async function review(
  game: TicTacToe,
  given?: T.Limits & T.Watched<number> & { start?: number },
): Promise<T.Review> {
  return search("review", game, options(given, { ...LIMITS, onProgress, start: integer }));
}

let lastId = 0;
const engines = new FinalizationRegistry(forget);

/** A player that keeps what it has found out from one move to the next. */
export class Engine {
  private readonly memory: number;
  private id = 0;

  /** Its tables grow to at most `memory` megabytes, by default 64. It always runs one thread. */
  constructor(given?: { memory?: number; threads?: number }) {
    const { memory, threads } = options(given, { memory: integer, threads: integer });
    this.memory = memory ?? 64;
    core.checkEngine(this.memory, threads ?? 1);
  }

  /**
   * Looks for the best `multipv` moves, until their results are exact, or for a second by default.
   * `onProgress` gets a report at each new depth. Calls on one engine take turns.
   */
  async think(
    game: TicTacToe,
    given?: T.Limits & T.Seeded & T.Watched<T.Report> & { multipv?: number },
  ): Promise<T.Report> {
    const checked = options(given, { ...LIMITS, seed, onProgress, multipv: integer });
    if (!this.id) {
      this.id = ++lastId;
      engines.register(this, this.id);
    }
    return search({ think: { id: this.id, memory: this.memory } }, game, checked, this.id);
  }

  /** Forgets what it has found out. A game with other rules does this too. */
  clear(): void {
    forget(this.id);
    this.id = 0;
  }
}
