import assert from "node:assert/strict";
import { test } from "node:test";
import * as ttt from "ttt-engine";
import { generator, native, randomGame, run } from "./tools.js";

const { CONNECT_FOUR, Engine, FREESTYLE, GOMOKU, RENJU, Rules, TicTacToe } = ttt;
const think = (...given) => new Engine().think(...given);

test("seeded results equal the native ones", async () => {
  const [below, calls] = [generator(3), []];
  const add = (call, rules, moves, ...rest) => calls.push([call, randomGame(rules, moves, below).toJson(), ...rest]);
  const others = [new Rules(9, { k: 6 }), new Rules(8, { k: 5, variant: "gravity" })];
  for (const rules of [FREESTYLE, GOMOKU, RENJU, CONNECT_FOUR, new Rules(32, { k: 5 }), ...others]) {
    for (const moves of [0, 6, 13, 24]) {
      add("think", rules, moves, { nodeLimit: 40_000, seed: moves - 1, multipv: 1 + below(3) });
      add("bestMove", rules, moves, { nodeLimit: 20_000, seed: 2 ** 40, level: 1 + below(10) });
    }
    add("playouts", rules, 3, 200, { seed: 5 });
    add("review", rules, 16, { nodeLimit: 2000, start: 4 });
  }
  for (const [rules, moves] of [
    [new Rules(4, { k: 3 }), 2],
    [new Rules(5, { k: 4 }), 7],
    [CONNECT_FOUR, 5],
    [CONNECT_FOUR, 14],
  ]) {
    add("solve", rules, moves, {});
    add("analyze", rules, moves, {});
  }
  const expected = native(calls);
  for (const [index, [call, saved, ...rest]] of calls.entries()) {
    const found = await { ...ttt, think }[call](ttt.read(saved), ...rest);
    assert.deepEqual(found, expected[index], JSON.stringify(calls[index]));
  }
});

test("winningMoves", async () => {
  const game = TicTacToe.fromBoard("XX./OO./...");
  assert.deepEqual(await ttt.winningMoves(game, 1), [{ move: [0, 2], value: 1, plies: 1 }]);
});

test("a search takes the game as it was at the call", async () => {
  const game = TicTacToe.fromBoard("XX./OO./...");
  const move = ttt.bestMove(game);
  game.reset();
  assert.deepEqual(await move, [0, 2]);
});

test("a signal ends each search as a limit does", async () => {
  const game = TicTacToe.fromRecord("h8 i9 j11 f6", { rules: FREESTYLE });
  for (const signal of [() => AbortSignal.abort(), () => AbortSignal.timeout(50)]) {
    const options = () => ({ timeLimit: null, signal: signal() });
    assert.equal(game.get(...(await think(game, options())).move), 0);
    assert.equal(game.get(...(await ttt.bestMove(game, options()))), 0);
    assert.equal((await ttt.review(game, options())).moves.length, 4);
    await assert.rejects(ttt.solve(game, options()), ttt.TimeoutError);
    await assert.rejects(ttt.analyze(game, options()), ttt.TimeoutError);
    await assert.rejects(ttt.winningMoves(game, 99, options()), ttt.TimeoutError);
    await assert.rejects(ttt.playouts(game, 1e15, { signal: signal() }), ttt.TimeoutError);
  }
  await assert.rejects(ttt.solve(game, { timeLimit: 0.01 }), { message: /no proof within/ });
});

test("progress comes before the result, and its error ends the search", async () => {
  const [game, depths] = [new TicTacToe(FREESTYLE), []];
  const report = await think(game, { nodeLimit: 50_000, onProgress: (it) => depths.push(it.depth) });
  assert.ok(depths.length > 3);
  assert.equal(depths.at(-1), report.depth);
  const onProgress = () => assert.fail("enough");
  for (const search of [think, ttt.solve]) {
    await assert.rejects(search(game, { timeLimit: null, onProgress }), { message: "enough" });
  }
  const done = [];
  await ttt.review(TicTacToe.fromBoard("XO./X../..."), { onProgress: (count) => done.push(count) });
  assert.deepEqual(done, [1, 2, 3]);
});

test("an engine keeps its tables until it is cleared, whatever else runs", async () => {
  const [engine, game] = [new Engine(), TicTacToe.fromRecord("h8 i9 j11 f6", { rules: FREESTYLE })];
  const ask = () => engine.think(game, { nodeLimit: 30_000, seed: 1 });
  const [first, second] = [await ask(), await ask()];
  assert.notDeepEqual(second, first);
  engine.clear();
  const others = () => Array.from({ length: 12 }, () => ttt.bestMove(game, { level: 7 }));
  const all = await Promise.all([ask(), ...others(), ask(), ...others()]);
  assert.deepEqual([all[0], all[13]], [first, second]);
});

test("bad arguments reject, and later searches work", async () => {
  const game = new TicTacToe(3);
  for (const [options, name] of [
    [{ timeLimit: "1" }, "TypeError"],
    [{ timeLimit: NaN }, "TicTacToeError"],
    [{ nodeLimit: -1 }, "TicTacToeError"],
    [{ time_limit: 1 }, "TypeError"],
    [{ signal: {} }, "TypeError"],
    [{ seed: 0.5 }, "TypeError"],
    [{ level: 11 }, "TicTacToeError"],
    [{ level: "expert" }, "TicTacToeError"],
  ]) {
    await assert.rejects(ttt.bestMove(game, options), { name });
  }
  await assert.rejects(ttt.solve("X../.../..."), TypeError);
  await assert.rejects(ttt.solve(new TicTacToe(33)), ttt.LimitError);
  await assert.rejects(ttt.solve(new TicTacToe(2 ** 16)), ttt.LimitError);
  await assert.rejects(ttt.solve(TicTacToe.fromBoard("XXX/OO./...")), ttt.GameOverError);
  await assert.rejects(think(game, { multipv: 0 }), ttt.TicTacToeError);
  assert.throws(() => new Engine({ memory: 0 }), ttt.TicTacToeError);
  assert.equal((await think(game, { seed: 2n ** 70n, multipv: 2 ** 32 })).candidates.length, 9);
});

test("the deepest searches fit the stack", async () => {
  const shapes = [
    [32, 32, "plain"],
    [32, 32, "renju"],
    [1, 1024, "exact"],
    [512, 2, "gravity"],
  ];
  for (const [rows, cols, variant] of shapes) {
    const game = new TicTacToe(rows, { cols, k: variant === "renju" ? 5 : 7, variant });
    await ttt.solve(game, { nodeLimit: 20_000 }).catch((error) => assert.equal(error.name, "TimeoutError"));
    assert.equal(game.play(...(await think(game, { nodeLimit: 20_000 })).move), 0);
  }
});

test("Node waits for a search, and then exits", () => {
  const program = `
    import { Engine, solve, TicTacToe } from "ttt-engine";
    globalThis.kept = new Engine();
    await kept.think(new TicTacToe(3));
    solve(new TicTacToe(4, { k: 3 })).then(({ value }) => console.log(value));`;
  assert.equal(run(program), "1\n");
});
