import type { Referee } from "../wasm/referee.js";
import { board, marks } from "./boards.js";
import { boolean, integer, list, options, refuse, string } from "./check.js";
import { affordable, core, json, MAX_CELLS, MAX_MOVES, rows, text, textOrBytes } from "./core.js";
import { TicTacToeError } from "./errors.js";
import { Held } from "./held.js";
import { Rules, rules } from "./rules.js";
import type * as T from "./types.js";

const GAME_OPTIONS = { cols: integer, k: integer, variant: string, first: integer };
const BOARD_OPTIONS = { rules, k: integer, first: integer, marks };
const RECORD_OPTIONS = { rules, fromBottom: boolean, index: integer };

/** A game of k in a row, whose moves take O(1) time. A call that throws has changed nothing. */
export class TicTacToe {
  // A `#private` field could not be read through a Proxy, such as Vue's.
  /** @internal */
  held: Held;

  /** `n` is the number of rows, or a `Rules`. `first` is the player who begins. */
  constructor(n: number | Rules, given?: T.RulesOptions & { first?: number }) {
    const { cols, k, variant, first } = options(given, GAME_OPTIONS);
    if (n instanceof Rules && (cols ?? k ?? variant) != null) {
      throw new TicTacToeError("with a Rules, leave out cols, k and variant");
    }
    const shape = n instanceof Rules ? n : { rows: integer(n, "n"), cols, k, variant };
    this.held = new Held(
      new core.Referee(shape.rows, shape.cols, shape.k, shape.variant, first ?? 1),
    );
  }

  /** Reads text, an array of rows or a flat array. Without `k` or `rules` the board is square. */
  static fromBoard(
    cells: string | Iterable<T.Mark> | Iterable<Iterable<T.Mark>>,
    given?: T.BoardOptions,
  ): TicTacToe {
    return holding(core.fromBoard(json(board(cells)), json(options(given, BOARD_OPTIONS))));
  }

  /** Reads psq, SGF or a list of moves. Cells need `rules`, and digits are Connect Four. */
  static fromRecord(record: string, given?: T.RecordOptions): TicTacToe {
    return holding(core.fromRecord(text(record, "record"), json(options(given, RECORD_OPTIONS))));
  }

  /** Loads a saved game, by replaying its moves. */
  static fromJson(saved: string): TicTacToe {
    return holding(core.fromSaved(text(saved, "a saved game")));
  }

  /** Marks a cell for `player`, whoever's turn it is. Returns the winner, or 0. */
  move(row: number, col: number, player: number): T.Player | 0 {
    return mark(
      this.held.referee,
      integer(row, "row"),
      integer(col, "col"),
      integer(player, "player"),
    );
  }

  /** Marks a cell for the side whose turn it is. Returns the winner, or 0. */
  play(row: number, col: number): T.Player | 0 {
    return mark(this.held.referee, integer(row, "row"), integer(col, "col"), this.turn);
  }

  /** With gravity, plays the lowest free cell of a column. Returns the winner, or 0. */
  drop(col: number): T.Player | 0 {
    return this.held.referee.dropIn(integer(col, "col")) as T.Player | 0;
  }

  /** Plays the cell `row * cols + col`, or with gravity a column. Returns the winner, or 0. */
  playAction(action: number): T.Player | 0 {
    return this.held.referee.playAction(integer(action, "action")) as T.Player | 0;
  }

  /** Makes all of the moves, or none. Each is `[row, col, player]`, or `[row, col]` in turn. */
  moveMany(moves: Iterable<Iterable<number>>): T.Player | 0 {
    // One move more than the board can take is sure to be refused, so endless iterators end.
    const items = list(moves, "moves", Math.min(this.rows * this.cols, MAX_MOVES) + 1);
    const numbers = new Float64Array(3 * items.length).fill(NaN);
    items.forEach((item, at) => {
      numbers.set(integers(item, `moves[${at}]`, 3), 3 * at);
    });
    return this.held.referee.markAll(affordable(numbers)) as T.Player | 0;
  }

  /** Takes back the last move, and returns it. */
  undo(): T.Move {
    return rows<T.Move>(this.held.referee.undo(), 3)[0];
  }

  /** Empties the board, and keeps the rules and `first`. */
  reset(): void {
    this.held.referee.reset();
  }

  /** An independent game with the same history, subclass and properties. */
  copy(): this {
    const held = new Held(this.held.referee.copy());
    return Object.assign(Object.create(Object.getPrototypeOf(this)), this, { held });
  }

  /** Whether the rules, the marks and the side to move are the same. */
  equals(other: unknown): boolean {
    return other instanceof TicTacToe && this.held.referee.equals(other.held.referee);
  }

  /**
   * A key for a `Map`, which is the same for two games exactly when they are equal. Canonical keys
   * are also the same under the board's rotations and mirrors. Keys may differ between versions.
   */
  key(given?: { canonical?: boolean }): string {
    const bytes = this.held.referee.key(options(given, { canonical: boolean }).canonical ?? false);
    return Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  }

  get rules(): Rules {
    const { cols, k } = this;
    return new Rules(this.rows, { cols, k, variant: this.held.referee.variant() as T.Variant });
  }

  /** The number of rows. */
  get n(): number {
    return this.rows;
  }

  get rows(): number {
    return this.held.referee.rows();
  }

  get cols(): number {
    return this.held.referee.cols();
  }

  /** The shortest line that wins. */
  get k(): number {
    return this.held.referee.k();
  }

  /** The side to move on the empty board. Under renju it is black. */
  get first(): T.Player {
    return this.held.referee.first() as T.Player;
  }

  /** The side to move: the opponent of whoever moved last, or `first`. */
  get turn(): T.Player {
    return this.held.referee.turn() as T.Player;
  }

  get winner(): T.Player | 0 {
    return this.held.referee.winner() as T.Player | 0;
  }

  get isOver(): boolean {
    return this.held.referee.isOver();
  }

  get isDraw(): boolean {
    return this.isOver && this.winner === 0;
  }

  /** How the game has ended, if it has. */
  get ending(): T.Ending | null {
    return (this.held.referee.ending() as T.Ending | undefined) ?? null;
  }

  /** Every line that the last move completed: row, column, diagonal, then anti-diagonal. */
  get winningLines(): T.Line[] {
    const { referee } = this.held;
    const lines: T.Line[] = JSON.parse(referee.winningLines());
    return lines.map((line, at) => ({ ...line, cells: rows<T.Cell>(referee.winningCells(at), 2) }));
  }

  /** A new array of rows, in which a free cell is 0. */
  get board(): (T.Player | 0)[][] {
    return rows(this.held.referee.board(), this.cols);
  }

  /** A new array of every move, oldest first. */
  get history(): T.Move[] {
    return rows(this.held.referee.history(), 3);
  }

  get lastMove(): T.Move | null {
    return rows<T.Move>(this.held.referee.lastMove(), 3)[0] ?? null;
  }

  /** Whose mark a cell holds, or 0. */
  get(row: number, col: number): T.Player | 0 {
    return this.held.referee.get(integer(row, "row"), integer(col, "col")) as T.Player | 0;
  }

  /** Each legal move in row-major order, or none once the game is over. */
  legalMoves(): T.Cell[] {
    return rows(this.held.referee.legalMoves(), 2);
  }

  /** Under renju, each legal move by which black would lose, whoever is to move. */
  forbiddenMoves(): T.Cell[] {
    return rows(this.held.referee.forbiddenMoves(), 2);
  }

  /** Why a cell is one of the `forbiddenMoves`, if it is. */
  foul(row: number, col: number): T.Foul | null {
    const foul = this.held.referee.foul(integer(row, "row"), integer(col, "col"));
    return (foul as T.Foul | undefined) ?? null;
  }

  /** Whether a line without an opposing mark needs no more moves than `player` has left. */
  canWin(player: number): boolean {
    return this.held.referee.canWin(integer(player, "player"));
  }

  /** Whether some k cells in a line hold no mark of `player`'s opponent. */
  hasOpenLine(player: number): boolean {
    return this.held.referee.hasOpenLine(integer(player, "player"));
  }

  /** Words such as "Winner X at row[3]", "Draw" or "O to move". They count from 1. */
  describe(): string {
    return this.held.referee.describe();
  }

  /** The board, as text that `read` takes. */
  toString(): string {
    return this.held.referee.toBoard();
  }

  /** The saved game, which every later version can load, in any language. */
  toJson(): string {
    return this.held.referee.toSaved();
  }

  /** This makes `JSON.stringify` write the saved game. */
  toJSON(): unknown {
    return JSON.parse(this.toJson());
  }

  /** The history. psq and SGF hold the rules too. */
  toRecord(format: "moves" | "psq" | "sgf" = "moves", given?: { fromBottom?: boolean }): string {
    const { fromBottom } = options(given, { fromBottom: boolean });
    return this.held.referee.toRecord(string(format, "format"), fromBottom ?? true);
  }

  /** The board as SVG. `numbers` puts each move's number on its mark, and `notes` short texts. */
  toSvg(given?: {
    numbers?: boolean;
    notes?: Iterable<readonly [cell: readonly number[], text: string]> | null;
    fromBottom?: boolean | null;
  }): string {
    const checked = options(given, { numbers: boolean, notes, fromBottom: boolean });
    const { numbers, fromBottom } = checked;
    return this.held.referee.toSvg(numbers ?? false, json(checked.notes ?? []), fromBottom);
  }
}

function mark(referee: Referee, row: number, col: number, player: number): T.Player | 0 {
  const winner = referee.tryMark(row, col, player);
  return (winner < 0 ? referee.mark(row, col, player) : winner) as T.Player | 0;
}

/** The row and the column, and perhaps more. */
function integers(value: unknown, name: string, most: number): number[] {
  const parts = list(value, name, most + 1);
  if (parts.length < 2 || parts.length > most) {
    throw new TypeError(`${name} must be [row, col]${most > 2 ? " or [row, col, player]" : ""}`);
  }
  return parts.map((part) => integer(part, `each part of ${name}`));
}

function notes(value: unknown, name: string): unknown[] {
  return list(value, name, MAX_CELLS).map((entry) => {
    const [cell, note] = list(entry, "a note with its cell", 2);
    return [integers(cell, "a note's cell", 2), string(note, "a note")];
  });
}

function holding(referee: Referee): TicTacToe {
  return Object.assign(Object.create(TicTacToe.prototype), { held: new Held(referee) });
}

/** @internal */
export function saved(game: unknown): string {
  return game instanceof TicTacToe
    ? game.held.referee.toSaved()
    : refuse(game, "game", "a TicTacToe");
}

/** A string is already decoded and reaches core as UTF-8, whatever its `CA` property declares. */
function serializeReadOptions(data: unknown, checked: object): Uint8Array {
  return json(typeof data === "string" ? { ...checked, encoding: "utf-8" } : checked);
}

/**
 * The game in a saved game, a record or a board. Text that two games could have produced is
 * refused, with the `option` that would settle it.
 */
export function read(
  data: string | Uint8Array | ArrayBuffer,
  given?: T.BoardOptions & T.RecordOptions & T.EncodingOptions,
): TicTacToe {
  const checked = options(given, { ...BOARD_OPTIONS, ...RECORD_OPTIONS, encoding: string });
  return holding(core.read(textOrBytes(data), serializeReadOptions(data, checked)));
}

/** Each game of SGF, of psq, or of lists of moves. A damaged one throws after those before it. */
export function* readRecords(
  data: string | Uint8Array | ArrayBuffer,
  given?: Omit<T.RecordOptions, "index"> & T.EncodingOptions,
): Generator<T.GameRecord<TicTacToe>, void> {
  const checked = options(given, { rules, fromBottom: boolean, encoding: string });
  const records = new core.Records(textOrBytes(data), serializeReadOptions(data, checked));
  try {
    for (let referee = records.nextGame(); referee; referee = records.nextGame()) {
      yield { game: holding(referee), ...JSON.parse(records.details()) };
    }
  } finally {
    records.free();
  }
}
