// The cost of a move, beside a plain class.

import { CONNECT_FOUR, RENJU, Rules, TicTacToe } from "ttt-engine";

const [MOVES, ROUNDS] = [20_000, 40];

/** The usual answer in JavaScript: one sum for each line, and no checks. */
class Counters {
  /** @param {Rules} rules */
  constructor({ rows: n }) {
    this.n = n;
    this.rows = new Array(n).fill(0);
    this.cols = new Array(n).fill(0);
    this.down = this.up = 0;
  }

  /** @param {number} row @param {number} col @param {number} player */
  move(row, col, player) {
    const step = player === 1 ? 1 : -1;
    this.rows[row] += step;
    this.cols[col] += step;
    if (row === col) this.down += step;
    if (row + col + 1 === this.n) this.up += step;
    const full = step * this.n;
    const won = this.rows[row] === full || this.cols[col] === full;
    return won || this.down === full || this.up === full ? player : 0;
  }
}

/** @param {Rules} rules */
function randomGames(rules) {
  let state = 1;
  /** @param {number} count */
  const below = (count) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % count;
  };
  const games = [];
  for (let moves = 0; moves < MOVES; moves += games[games.length - 1].length) {
    const game = new TicTacToe(rules);
    const free = game.legalMoves();
    while (!game.isOver) {
      const cells = rules.hasGravity ? game.legalMoves() : free;
      game.play(...cells.splice(below(cells.length), 1)[0]);
    }
    games.push(game.history);
  }
  return games;
}

/** A loop for each contender, since V8 tunes a call site to one class. @param {string} start */
function loop(start) {
  return new Function(
    "games, rules, TicTacToe, Counters",
    `let game, sum = 0;
    for (const moves of games) {
      ${start};
      for (const move of moves) sum += game.move(move[0], move[1], move[2]);
    }
    return sum; // ${Math.random()}`,
  );
}

/** @type {Record<string, Record<string, number>>} */
const nanoseconds = {};
for (const rules of [new Rules(3), new Rules(15, { k: 5 }), new Rules(100), CONNECT_FOUR, RENJU]) {
  const games = randomGames(rules);
  const loops = Object.entries({
    "new games": loop("game = new TicTacToe(rules)"),
    reset: loop("game ??= new TicTacToe(rules); game.reset()"),
    ...(rules.k === rules.rows && { Counters: loop("game = new Counters(rules)") }),
  });
  const [moves, best] = [games.flat().length, loops.map(() => Infinity)];
  for (let round = 0; round < ROUNDS; round++) {
    const winners = loops.map(([, work], index) => {
      const start = performance.now();
      const sum = work(games, rules, TicTacToe, Counters);
      best[index] = Math.min(best[index], Math.round((1e6 * (performance.now() - start)) / moves));
      return sum;
    });
    if (new Set(winners).size > 1) throw new Error("the contenders disagree");
  }
  nanoseconds[`${rules}`] = Object.fromEntries(loops.map(([name], index) => [name, best[index]]));
}
console.table(nanoseconds);
