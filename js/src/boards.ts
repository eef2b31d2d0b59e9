// Boards and their symbols, as the strings that core reads.

import { isList, list, string } from "./check.js";
import { MAX_CELLS } from "./core.js";
import { BoardFormatError, LimitError } from "./errors.js";

function symbol(cell: unknown): string {
  if (cell != null && !["string", "number", "boolean"].includes(typeof cell)) {
    throw new BoardFormatError(`a cell is a string, a number or null, not of type ${typeof cell}`);
  }
  return String(cell ?? null).toWellFormed();
}

export function marks(value: unknown, name: string): string[] {
  // The emoji selector and the keycap sign only style the character before them.
  const given =
    typeof value === "string" ? [...value.slice(0, 99).replace(/\ufe0f|\u20e3/g, "")] : value;
  return list(given, name, 4).map(symbol);
}

export function board(value: unknown): object {
  if (typeof value === "string") return { text: string(value, "board") };
  let room = MAX_CELLS;
  const symbols = (row: unknown) => {
    const cells = list(row, "board", room + 1);
    room -= cells.length;
    if (room < 0) throw new LimitError(`a board to read has at most ${MAX_CELLS} cells`);
    return cells.map(symbol);
  };
  const parts = list(value, "board", MAX_CELLS + 1);
  if (parts.every(isList)) return { cells: parts.map(symbols) };
  if (parts.some(isList)) {
    throw new BoardFormatError("some of the board's rows are lists and some are not");
  }
  return { [parts.every((part) => typeof part === "string") ? "rows" : "flat"]: symbols(parts) };
}
