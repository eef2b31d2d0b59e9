// Frees the games in WebAssembly's memory, so that users need not.
//
// A finalizer runs only between turns of the event loop, so a loop that makes millions of games
// would fill the memory first. Therefore only the newest games are kept there. An older one is packed
// into an array, which the garbage collector sees. If it is used again it is unpacked, and from then
// on left to its finalizer. So no game is replayed twice, and a move stays amortised O(1).

import type { Referee } from "../wasm/referee.js";
import { affordable, core } from "./core.js";

/** A game weighs its cells, within these bounds. So 256 small games are kept, or two large ones. */
const [LIGHTEST, HEAVIEST, CAPACITY] = [1 << 10, 1 << 17, 1 << 18];

/** The newest games are a queue, linked from the oldest on. */
let oldest: Held | undefined;
let newest: Held | undefined;
let load = 0;

export class Held {
  private live: Referee | undefined;
  private packed: Uint32Array | undefined;
  private next: Held | undefined;
  private readonly weight: number;

  constructor(referee: Referee) {
    this.live = referee;
    this.weight = Math.min(Math.max(referee.rows() * referee.cols(), LIGHTEST), HEAVIEST);
    load += this.weight;
    if (newest) newest.next = this;
    newest = this;
    oldest ??= this;
    while (load > CAPACITY && oldest.next) {
      const leaving: Held = oldest;
      [oldest, leaving.next, load] = [oldest.next, undefined, load - leaving.weight];
      leaving.pack();
    }
  }

  /** It is valid until the next game is made. */
  get referee(): Referee {
    return this.live ?? this.unpack();
  }

  private pack(): void {
    try {
      this.packed = this.referee.pack();
    } catch {
      return; // There is no memory to pack it in, so it too is left to its finalizer.
    }
    this.referee.free();
    this.live = undefined;
  }

  private unpack(): Referee {
    this.live = core.Referee.unpack(affordable(this.packed as Uint32Array));
    this.packed = undefined;
    return this.live;
  }
}
