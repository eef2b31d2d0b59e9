import assert from "node:assert/strict";
import { test } from "node:test";
import * as ttt from "ttt-engine";
import { contents, generator } from "./tools.js";

const { CONNECT_FOUR, RENJU, Rules, TicTacToe } = ttt;

test("the games that every language replays", () => {
  const errors = {
    bounds: ttt.OutOfBoundsError,
    player: ttt.InvalidPlayerError,
    over: ttt.GameOverError,
    occupied: ttt.OccupiedError,
  };
  let game;
  for (const line of contents("tests/data/games.txt").match(/^[a-z].*/gm)) {
    const [word, ...rest] = line.split(" ");
    const [a, b, c, winner] = rest.map(Number);
    if (word === "game") game = new TicTacToe(a, { cols: b, k: c });
    else if (word === "undo") game.undo();
    else if (word === "says") assert.equal(game.describe(), rest.join(" "));
    else if (rest[3] in errors) assert.throws(() => game.move(a, b, c), errors[rest[3]], line);
    else assert.equal(game.move(a, b, c), winner, line);
  }
});

test("many games at once agree with a scan of the board", () => {
  // There are more of them than stay in WebAssembly's memory, so most are packed on the way.
  const below = generator(1);
  const games = Array.from({ length: 700 }, () => {
    const [rows, cols, first] = [3 + below(4), 3 + below(40), 1 + below(2)];
    const variant = ["plain", "gravity"][below(2)];
    const board = Array.from({ length: rows }, () => new Array(cols).fill(0));
    return { game: new TicTacToe(rows, { cols, k: 3, variant, first }), board, moves: [], first };
  });
  for (let round = 0; round < 30; round++) {
    for (const { game, board, moves, first } of games.filter(({ game }) => !game.isOver)) {
      const [cells, player] = [game.legalMoves(), moves.length % 2 ? 3 - first : first];
      const [row, col] = cells[below(cells.length)];
      board[row][col] = player;
      moves.push([row, col, player]);
      const isLine = (r, c, down, across) =>
        [0, 1, 2].every((step) => board[r + step * down]?.[c + step * across] === player);
      const wins = moves.some(([r, c]) => [-1, 0, 1].some((across) => isLine(r, c, 1, across)) || isLine(r, c, 0, 1));
      assert.equal(game.play(row, col), wins ? player : 0);
    }
    for (let count = 0; count < 100; count++) new TicTacToe(3);
  }
  for (const { game, board, moves, first } of games) {
    assert.deepEqual([game.board, game.history, game.first], [board, moves, first]);
  }
});

test("a game says how it stands", () => {
  const game = new TicTacToe(CONNECT_FOUR);
  assert.deepEqual([game.n, game.rows, game.cols, game.k], [6, 6, 7, 4]);
  assert.deepEqual([game.lastMove, game.ending, game.winningLines], [null, null, []]);
  assert.ok(game.rules.equals(CONNECT_FOUR) && game.canWin(2) && game.hasOpenLine(1));
  assert.deepEqual(
    [0, 0, 1, 1, 2, 2].map((col) => game.drop(col)),
    [0, 0, 0, 0, 0, 0],
  );
  assert.equal(game.playAction(3), 1);
  const cells = [0, 1, 2, 3].map((col) => [5, col]);
  assert.deepEqual(game.winningLines, [{ kind: "row", start: [5, 0], end: [5, 3], cells }]);
  assert.deepEqual([game.winner, game.isOver, game.isDraw, game.ending], [1, true, false, "line"]);
  assert.deepEqual([game.get(4, 0), game.lastMove, game.undo()], [2, [5, 3, 1], [5, 3, 1]]);
  game.reset();
  assert.deepEqual(game.history, []);
  assert.equal(TicTacToe.fromBoard("XOX/XOO/OXX").isDraw, true);
});

test("renju's fouls, and the names of cells", () => {
  const game = TicTacToe.fromRecord("f8 a1 g8 a3 h9 a5 h10 a7", { rules: RENJU });
  assert.deepEqual(game.forbiddenMoves(), [RENJU.parseCell("H8")]);
  assert.deepEqual([game.foul(7, 7), game.foul(0, 0)], ["double three", null]);
  assert.deepEqual([game.play(7, 7), game.ending], [2, "double three"]);
  assert.deepEqual([RENJU.cellName(0, 0), RENJU.cellName(0, 0, { fromBottom: false })], ["a15", "a1"]);
});

test("equal positions share a key, and mirror images a canonical one", () => {
  const [game, mirror] = ["XO./.../...", ".OX/.../..."].map((text) => TicTacToe.fromBoard(text));
  assert.ok(game.equals(game.copy()) && game.equals(game) && !game.equals(mirror) && !game.equals(1));
  assert.equal(game.key(), game.copy().key());
  assert.notEqual(game.key(), mirror.key());
  assert.equal(game.key({ canonical: true }), mirror.key({ canonical: true }));
});

test("moveMany makes every move or none", () => {
  const game = new TicTacToe(3);
  assert.throws(
    () =>
      game.moveMany([
        [0, 0],
        [1, 1, 2],
        [0, 0],
      ]),
    { name: "OccupiedError", index: 2 },
  );
  assert.throws(
    () =>
      game.moveMany([
        [0, 0],
        [-1, 0],
      ]),
    { message: /moves\[1\]: cell \(-1, 0\)/ },
  );
  function* forever() {
    for (;;) yield [0, 0];
  }
  assert.throws(() => game.moveMany(forever()), ttt.OccupiedError);
  assert.deepEqual(game.history, []);
  assert.equal(game.moveMany([0, 1, 2].map((col) => Int32Array.of(0, col, 2))), 2);
});

test("an argument of the wrong type is a TypeError, and changes nothing", () => {
  const game = new TicTacToe(3);
  const calls = [
    (it) => new TicTacToe(it),
    (it) => new Rules(it),
    (it) => game.move(it, 0, 1),
    (it) => game.move(0, it, 1),
    (it) => game.move(0, 0, it),
    (it) => game.play(0, it),
    (it) => game.drop(it),
    (it) => game.playAction(it),
    (it) =>
      game.moveMany([
        [0, 0],
        [1, it],
      ]),
    (it) => game.get(it, 0),
    (it) => game.foul(0, it),
    (it) => game.canWin(it),
    (it) => game.hasOpenLine(it),
    (it) => game.toSvg({ notes: [[[it, 0], "a"]] }),
    (it) => RENJU.cellName(it, 0),
  ];
  for (const call of calls) {
    for (const value of [undefined, null, 0.5, "1", NaN, Infinity, true, 1n, [1], {}, Symbol()]) {
      assert.throws(() => call(value), { name: "TypeError", message: /must be an integer/ });
    }
  }
  assert.throws(() => new TicTacToe(15, 5), /options must be a plain object, not 5/);
  assert.throws(() => new TicTacToe(15, { K: 5 }), /K is not among the options/);
  assert.deepEqual(game.history, []);
});

test("a number is never cut to 32 bits", () => {
  const [game, wrap] = [new TicTacToe(CONNECT_FOUR), 2 ** 32];
  for (const far of [wrap, -wrap, 2 ** 64, 1e300]) {
    assert.throws(() => game.move(far + 5, 0, 1), ttt.OutOfBoundsError);
    assert.throws(() => game.drop(far), ttt.OutOfBoundsError);
    assert.throws(() => game.move(5, 0, far + 1), ttt.InvalidPlayerError);
    assert.throws(() => new TicTacToe(far + 3), ttt.TicTacToeError);
    assert.throws(() => new TicTacToe(3, { k: far + 3 }), ttt.TicTacToeError);
  }
  // This board's count of cells is 2 ** 32.
  const large = new TicTacToe(2 ** 16, { k: 2 });
  assert.deepEqual([large.move(0, 0, 1), large.isOver], [0, false]);
  assert.equal(large.playAction(wrap - 1), 0);
  assert.deepEqual(large.lastMove, [2 ** 16 - 1, 2 ** 16 - 1, 2]);
  assert.throws(() => large.playAction(wrap), ttt.OutOfBoundsError);
  for (const call of [() => large.board, () => large.legalMoves(), () => large.toSvg()]) {
    assert.throws(call, ttt.LimitError);
  }
  const largest = new TicTacToe(1e6, { k: 2 });
  largest.playAction(1e12 - 1);
  assert.deepEqual(largest.lastMove, [999_999, 999_999, 1]);
  assert.equal(largest.move(999_998, 999_998, 1), 1);
});

test("errors have Python's names and base classes", () => {
  const game = new TicTacToe(CONNECT_FOUR);
  assert.throws(() => game.play(0, 0), { name: "FloatingMoveError", index: null });
  assert.throws(() => game.play(0, 0), ttt.IllegalMoveError);
  assert.throws(() => game.undo(), { name: "TicTacToeError", message: /no move to undo/ });
  for (let count = 0; count < 6; count++) game.drop(0);
  assert.throws(() => game.drop(0), { name: "OccupiedError", message: "column 0 is full" });
  assert.throws(() => new Rules(3, { variant: "caro" }), { message: /plain.*not "caro"/ });
  assert.throws(() => new TicTacToe(RENJU, { k: 4 }), ttt.TicTacToeError);
  assert.throws(() => new TicTacToe(1e6 + 1), ttt.LimitError);
});

test("a game may be subclassed, frozen or put behind a proxy", () => {
  class Match extends TicTacToe {
    names = ["crosses", "noughts"];
  }
  const match = new Match(3);
  const copy = match.copy();
  assert.equal(Object.freeze(match).play(0, 0), 0);
  assert.deepEqual([copy instanceof Match, copy.names, copy.history], [true, match.names, []]);
  // Reactive frameworks wrap each object that is read, as this does.
  const wrap = (it) => (typeof it === "object" && it ? new Proxy(it, handler) : it);
  const handler = { get: (...given) => wrap(Reflect.get(...given)) };
  const proxy = wrap(copy);
  assert.deepEqual([proxy.play(0, 0), proxy.turn, proxy.equals(match)], [0, 2, true]);
});
