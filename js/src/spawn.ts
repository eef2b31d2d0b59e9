// Starts a worker, in Node or in a browser.

import { builtin, isNode } from "./host.js";
import type { Answer, Order } from "./worker.js";

export interface Thread {
  postMessage(order: Order): void;
  terminate(): unknown;
  /** In Node, whether the process waits for it. */
  ref?(): void;
  unref?(): void;
}

const here = import.meta.url;
const threads =
  isNode && (await builtin<typeof import("node:worker_threads")>("node:worker_threads"));

export function spawn(onAnswer: (answer: Answer) => void): Thread {
  const onError = ({ message }: { message?: string }) =>
    onAnswer({ name: "Error", message: message ?? "the search's worker could not be loaded" });
  const url = new URL("./worker.js", here);
  if (threads) {
    // Some of the process's own flags, such as `--input-type`, are not allowed for a file.
    return new threads.Worker(url, { execArgv: [] }).on("message", onAnswer).on("error", onError);
  }
  // A worker's script must have the page's origin, but may import one from elsewhere, such as a CDN.
  // Bundlers find the worker only by the exact form of the last call, and may make `here` a file.
  const isForeign = url.protocol.startsWith("http") && url.origin !== location.origin;
  const proxy = () =>
    URL.createObjectURL(new Blob([`import "${url}"`], { type: "text/javascript" }));
  const worker = isForeign
    ? new Worker(proxy(), { type: "module" })
    : new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  return Object.assign(worker, {
    onmessage: ({ data }: MessageEvent) => onAnswer(data),
    onerror: onError,
  });
}
