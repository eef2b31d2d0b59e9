// The referee's WebAssembly module, ready for use, and the values that cross into it.

import init, * as core from "../wasm/referee.js";
import { refuse, string } from "./check.js";
import { source } from "./host.js";

await init(await source(new URL("../wasm/referee_bg.wasm", import.meta.url)));

export { core };
export const [MAX_MOVES, MAX_CELLS] = core.limits();

/** Checks that there is memory for the module's copy. */
export function affordable<T extends ArrayBufferView>(array: T): T {
  core.reserve(Math.min(array.byteLength, 2 ** 31));
  return array;
}

export function text(value: unknown, name: string): Uint8Array {
  return affordable(new TextEncoder().encode(string(value, name)));
}

export function textOrBytes(data: unknown): Uint8Array {
  if (typeof data === "string") return text(data, "data");
  // `instanceof` would miss the bytes of another realm, such as a frame or a test runner.
  const kind = Object.prototype.toString.call(data);
  if (kind === "[object Uint8Array]") return affordable(data as Uint8Array);
  if (kind === "[object ArrayBuffer]") return affordable(new Uint8Array(data as ArrayBuffer));
  return refuse(data, "data", "the text itself, as a string or as bytes");
}

export function json(value: unknown): Uint8Array {
  return text(JSON.stringify(value), "JSON");
}

/** Numbers in rows of `width`, as plain arrays. */
export function rows<Row extends number[]>(numbers: ArrayLike<number>, width: number): Row[] {
  const found: number[][] = [];
  for (let at = 0; at < numbers.length; ) {
    const row = new Array<number>(width);
    for (let place = 0; place < width; place++) row[place] = numbers[at++];
    found.push(row);
  }
  return found as Row[];
}
