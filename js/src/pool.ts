// Shares a few workers among the searches. Each keeps the tables of one engine.

import { makeError } from "./errors.js";
import { newFlag, raise } from "./flag.js";
import { spawn, type Thread } from "./spawn.js";
import type { Answer, Order } from "./worker.js";

const MOST_WORKERS = 4;
/** WebAssembly's memory never shrinks, so a worker with nothing to keep ends after so many ms. */
const IDLE_TIME = 10_000;

interface Job {
  order: Order;
  /** The engine that it is for. */
  engine?: number;
  onAnswer(answer: Answer): void;
}

interface Runner {
  thread: Thread;
  engine?: number;
  job?: Job;
  timer?: ReturnType<typeof setTimeout>;
}

const waiting = new Set<Job>();
/** The one that has rested longest comes first. */
const runners = new Set<Runner>();

/** Resolves to the search's result. */
export function run<Result, Progress>(
  request: object,
  engine: number | undefined,
  signal?: AbortSignal | null,
  onProgress?: ((progress: Progress) => unknown) | null,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    const flag = signal || onProgress ? newFlag() : undefined;
    const stop = () => flag && raise(flag);
    let failure: { error: unknown } | undefined;
    const onAnswer = (answer: Answer) => {
      if ("progress" in answer) {
        try {
          if (!failure) onProgress?.(JSON.parse(answer.progress));
        } catch (error) {
          failure = { error };
          stop();
        }
        return;
      }
      signal?.removeEventListener("abort", stop);
      stop();
      if (failure) reject(failure.error);
      else if ("result" in answer) resolve(JSON.parse(answer.result));
      else reject(makeError(answer.name, answer.message));
    };
    signal?.addEventListener("abort", stop);
    if (signal?.aborted) stop();
    waiting.add({ order: { request: JSON.stringify(request), flag }, engine, onAnswer });
    dispatch();
  });
}

/** Lets go of an engine's tables. */
export function forget(engine: number): void {
  for (const runner of runners) {
    if (runner.engine !== engine) continue;
    runner.engine = undefined;
    if (!runner.job) rest(runner);
  }
}

function dispatch(): void {
  for (const job of waiting) {
    const idle = [...runners].filter((runner) => !runner.job);
    if (idle.length === 0 && runners.size === MOST_WORKERS) return;
    const own = [...runners].find(({ engine }) => job.engine && engine === job.engine);
    if (own?.job) continue;
    waiting.delete(job);
    try {
      const spare = idle.find(({ engine }) => !engine);
      const runner = own ?? spare ?? (runners.size < MOST_WORKERS ? start() : idle[0]);
      clearTimeout(runner.timer);
      Object.assign(runner, { job, engine: job.engine ?? runner.engine });
      runner.thread.ref?.();
      runner.thread.postMessage(job.order);
    } catch (error) {
      job.onAnswer({ name: "Error", message: `cannot start a worker: ${error}` });
    }
  }
}

function start(): Runner {
  const runner: Runner = {
    thread: spawn((answer) => {
      const { job } = runner;
      if (!("progress" in answer)) {
        runner.job = undefined;
        // An error that is not core's own, such as a failure to load, may have left it unusable.
        const isBroken = "name" in answer && makeError(answer.name, "").name === "Error";
        if (isBroken) end(runner);
        else rest(runner);
        dispatch();
      }
      job?.onAnswer(answer);
    }),
  };
  runners.add(runner);
  return runner;
}

function rest(runner: Runner): void {
  runners.delete(runner);
  runners.add(runner);
  runner.thread.unref?.();
  if (runner.engine) return;
  runner.timer = setTimeout(() => end(runner), IDLE_TIME);
  runner.timer.unref?.();
}

function end(runner: Runner): void {
  runners.delete(runner);
  runner.thread.terminate();
}
