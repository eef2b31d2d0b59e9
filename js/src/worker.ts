// A worker's whole program: it runs one search for each message.

import init, { Searcher } from "../wasm/search.js";
import { checkFlags, type Flag, isRaised } from "./flag.js";
import { builtin, isNode, source } from "./host.js";

/** The request and the answers are JSON. */
export type Order = { request: string; flag?: Flag };
export type Answer = { progress: string } | { result: string } | { name: string; message: string };

// Bundlers may not allow a worker to `await` at its top level.
const ready = source(new URL("../wasm/search_bg.wasm", import.meta.url))
  .then((module) => init(module))
  .then(() => new Searcher());
// A failure to load is told to the search that waits for it.
ready.catch(() => {});

async function run({ request, flag }: Order, post: (answer: Answer) => void): Promise<void> {
  try {
    const searcher = await ready;
    if (flag) checkFlags();
    const caller = {
      isStopped: () => flag !== undefined && isRaised(flag),
      progress: (progress: string) => post({ progress }),
    };
    post({ result: searcher.run(new TextEncoder().encode(request), caller) });
  } catch (error) {
    const { name, message } = error as Error;
    post({ name, message });
  }
}

if (isNode) {
  builtin<typeof import("node:worker_threads")>("node:worker_threads").then(({ parentPort }) => {
    parentPort?.on("message", (order) => run(order, (answer) => parentPort.postMessage(answer)));
  });
} else {
  self.onmessage = ({ data }) => run(data, (answer) => postMessage(answer));
}
