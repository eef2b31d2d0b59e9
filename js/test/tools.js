// What several test files share.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { TicTacToe } from "ttt-engine";

/** A path from the repository's root. */
export const path = (name) => fileURLToPath(new URL(`../../${name}`, import.meta.url));
export const contents = (name) => readFileSync(path(name), "utf8");
export const [, VERSION] = contents("Cargo.toml").match(/^version = "(.*)"/m);
export const PACKAGE = path(`dist/ttt-engine-${VERSION}.tgz`);

/** The native results of calls, each `[name, text, ...arguments, options]`. */
export function native(calls) {
  const [python, script] = [path(".venv/bin/python"), path("js/test/native.py")];
  return JSON.parse(execFileSync(python, [script], { input: JSON.stringify(calls) }));
}

/** The output of a module that runs in a process of its own, which must end by itself. */
export function run(source, ...flags) {
  const options = { input: source, cwd: path("js"), encoding: "utf8", timeout: 120_000 };
  return execFileSync(process.execPath, [...flags, "--input-type=module"], options);
}

/** A seeded source of whole numbers below a bound. */
export function generator(seed) {
  return (bound) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % bound;
  };
}

/** An unfinished game of at most so many random moves. */
export function randomGame(rules, moves, below) {
  const game = new TicTacToe(rules);
  for (let count = 0; count < moves; count++) {
    const cells = game.legalMoves();
    game.play(...cells[below(cells.length)]);
    if (game.isOver) game.undo();
  }
  return game;
}

/** A page's blocks of code in one language. */
export function examples(page, language) {
  return [...page.matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms"))].map(([, code]) => code);
}
