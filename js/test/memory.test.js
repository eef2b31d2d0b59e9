// Each program has a cap on WebAssembly's memory, which is counted in pages of 64 KB.

import assert from "node:assert/strict";
import { test } from "node:test";
import { run } from "./tools.js";

const capped = (megabytes, program) =>
  run(`import * as ttt from "ttt-engine"; ${program}`, `--wasm-max-mem-pages=${16 * megabytes}`);

test("a loop that never yields needs no free()", () => {
  const program = `
    let sum = 0;
    for (let count = 0; count < 100_000; count++) sum += new ttt.TicTacToe(ttt.RENJU).copy().turn;
    for (let count = 0; count < 100; count++) sum += new ttt.TicTacToe(1e6).move(0, 0, 1) + 1;
    console.log(sum);`;
  assert.equal(capped(64, program), "100100\n");
});

test("a lack of memory is an error, which leaves every game as it was", () => {
  const program = `
    const game = new ttt.TicTacToe(1e6, { k: 5 });
    let moves = 0;
    const calls = [
      () => { for (; ; moves++) game.move(moves % 1e6, 2 * Math.floor(moves / 1e6), 1 + (moves % 2)); },
      () => game.toJson(),
      () => ttt.read("X".repeat(5e7)),
      () => ttt.TicTacToe.fromBoard(new Array(1e6).fill("."), { k: 5 }),
    ];
    for (const call of calls) {
      try { call(); } catch (error) { console.log(error.name); }
    }
    const [copy, small] = [game.copy(), new ttt.TicTacToe(1)];
    console.log(game.undo()[0] === moves - 1, copy.get(1, 0), small.move(0, 0, 2));`;
  assert.equal(capped(32, program), `${"MemoryError\n".repeat(4)}true 2 2\n`);
});

test("a reader that lacks memory never traps", () => {
  const program = `
    const rows = Array.from({ length: 1000 }, (_, row) => [...["XXOO", "OOXX"][row % 2].repeat(250)]);
    const texts = [JSON.stringify(rows), rows.map((row) => row.join(" ")).join("\\n")];
    for (const data of [...texts, new Uint8Array(2e7).fill(255)]) {
      try { ttt.read(data, { k: 5 }); } catch (error) { console.log(error.name); }
    }
    console.log(ttt.read("4453").turn);`;
  for (const megabytes of [24, 32, 64]) assert.equal(capped(megabytes, program), `${"MemoryError\n".repeat(3)}1\n`);
});

test("a search takes a smaller table where the host allows no more", () => {
  const program = `
    const large = new ttt.TicTacToe(32, { k: 5 });
    await ttt.solve(large, { nodeLimit: 3e4 }).catch((error) => console.log(error.message));`;
  assert.match(capped(32, program), /^no proof within/);
});

test("a search that lacks memory is an error, and the next one works", () => {
  const program = `
    const large = new ttt.TicTacToe(32, { k: 5 });
    await ttt.solve(large, { nodeLimit: 1e4 }).catch((error) => console.log(error.name));
    console.log((await ttt.solve(new ttt.TicTacToe(3))).value);`;
  assert.equal(capped(12, program), "MemoryError\n0\n");
});

test("the checks for memory do not take what they check for", () => {
  const program = `
    import * as ttt from "ttt-engine";
    import loaded from "./wasm/referee.js";
    ttt.read("4453" + " ".repeat(5e6));
    ttt.read((".".repeat(1000) + "\\n").repeat(1000), { k: 5 });
    new ttt.Engine({ memory: 2000 });
    console.log((await loaded()).memory.buffer.byteLength >> 20);`;
  const megabytes = Number(run(program));
  assert.ok(megabytes < 150, `${megabytes} MB`);
});
