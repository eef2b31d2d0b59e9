// The types of arguments. WebAssembly would take `undefined`, `"1"` or `0.5` for some number.

type Check<T> = (value: unknown, name: string) => T;

export function refuse(value: unknown, name: string, wanted: string): never {
  const isShown = value == null || typeof value === "number" || typeof value === "boolean";
  const kind = typeof value === "object" ? "an object" : `a ${typeof value}`;
  throw new TypeError(`${name} must be ${wanted}, not ${isShown ? value : kind}`);
}

export function integer(value: unknown, name: string): number {
  return Number.isInteger(value) ? (value as number) : refuse(value, name, "an integer");
}

export function boolean(value: unknown, name: string): boolean {
  return typeof value === "boolean" ? value : refuse(value, name, "true or false");
}

export function string(value: unknown, name: string): string {
  return typeof value === "string" ? value.toWellFormed() : refuse(value, name, "a string");
}

export function isList(value: unknown): value is Iterable<unknown> {
  return typeof value === "object" && value !== null && Symbol.iterator in value;
}

/** The first items of an iterable, which may be endless. */
export function list(value: unknown, name: string, most: number): unknown[] {
  const items = [];
  for (const item of isList(value) ? value : refuse(value, name, "an array")) {
    if (items.push(item) >= most) break;
  }
  return items;
}

/** Checks each option that is neither `undefined` nor `null`, and refuses unknown ones. */
export function options<Checks extends Record<string, Check<unknown>>>(
  given: unknown,
  checks: Checks,
): { [Name in keyof Checks]?: ReturnType<Checks[Name]> | null } {
  const checked: Record<string, unknown> = {};
  if (given !== undefined && Object.prototype.toString.call(given) !== "[object Object]") {
    refuse(given, "options", "a plain object");
  }
  for (const [name, value] of Object.entries(given ?? {})) {
    if (!Object.hasOwn(checks, name)) {
      throw new TypeError(`${name} is not among the options: ${Object.keys(checks).join(", ")}`);
    }
    checked[name] = value == null ? value : checks[name](value, name);
  }
  return checked as never;
}
