import { boolean, integer, options, refuse, string } from "./check.js";
import { core, json, text } from "./core.js";
import type { Cell, RulesOptions, Variant } from "./types.js";

/** A board of `n` rows, the length of a line that wins on it, and the variant. */
export class Rules {
  declare readonly rows: number;
  declare readonly cols: number;
  /** The shortest line that wins. */
  declare readonly k: number;
  declare readonly variant: Variant;
  /** Whether marks fall, so that a move is a column. */
  declare readonly hasGravity: boolean;
  /** Whether row 1 is usually at the bottom: with gravity, and for five in a row past 5×5. */
  declare readonly countsFromBottom: boolean;

  constructor(n: number, given?: RulesOptions) {
    const rest = options(given, { cols: integer, k: integer, variant: string });
    const fields = core.completeRules(json({ rows: integer(n, "n"), ...rest }));
    Object.freeze(Object.assign(this, JSON.parse(fields)));
  }

  /** A name such as "h8". `fromBottom` says where row 1 is, by default as `countsFromBottom`. */
  cellName(row: number, col: number, given?: { fromBottom?: boolean | null }): string {
    const { fromBottom } = options(given, { fromBottom: boolean });
    return core.cellName(json(this), integer(row, "row"), integer(col, "col"), fromBottom);
  }

  /** The cell of a name that `cellName` gives, in either case. */
  parseCell(name: string, given?: { fromBottom?: boolean | null }): Cell {
    const { fromBottom } = options(given, { fromBottom: boolean });
    return [...core.parseCell(json(this), text(name, "name"), fromBottom)] as Cell;
  }

  equals(other: unknown): boolean {
    return other instanceof Rules && JSON.stringify(this) === JSON.stringify(other);
  }

  toString(): string {
    return core.describeRules(json(this));
  }
}

/** @internal */
export function rules(value: unknown, name: string): Rules {
  return value instanceof Rules ? value : refuse(value, name, "a Rules");
}

export const CONNECT_FOUR: Rules = new Rules(6, { cols: 7, k: 4, variant: "gravity" });
/** Five or more in a row on 15×15. */
export const FREESTYLE: Rules = new Rules(15, { k: 5 });
/** Exactly five in a row on 15×15. */
export const GOMOKU: Rules = new Rules(15, { k: 5, variant: "exact" });
export const RENJU: Rules = new Rules(15, { variant: "renju" });
