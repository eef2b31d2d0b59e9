// The searches' speed beside that of the native code, on the same nodes. Give it a Python with ttt.

import { execFileSync } from "node:child_process";
import { CONNECT_FOUR, Engine, FREESTYLE, RENJU, Rules, solve, TicTacToe } from "ttt-engine";

const [NODES, ROUNDS] = [1_000_000, 5];
const NATIVE = `
import sys, time, ttt
game, engine = ttt.read(sys.argv[2]), ttt.Engine()
start = time.perf_counter()
if sys.argv[1] == "solve":
    nodes = ttt.solve(game).nodes
else:
    nodes = engine.think(game, node_limit=${NODES}, seed=0).nodes
print(nodes / (time.perf_counter() - start))
`;

/** @type {["think" | "solve", Rules, string][]} */
const CASES = [
  ["think", FREESTYLE, "h8 i9 j11 f6"],
  ["think", RENJU, "h8 i9 j11 f6"],
  ["think", new Rules(15, { k: 6 }), "h8 i9 j11 f6"],
  ["solve", new Rules(4, { cols: 8, k: 4 }), ""],
  ["solve", CONNECT_FOUR, "61351227536"],
  ["think", new Rules(8, { k: 5, variant: "gravity" }), "d1 e1"],
];

const engine = new Engine();
const rows = [];
for (const [call, rules, moves] of CASES) {
  const game = moves ? TicTacToe.fromRecord(moves, { rules }) : new TicTacToe(rules);
  let [ours, native] = [0, 0];
  for (let round = 0; round < ROUNDS; round++) {
    engine.clear();
    const start = performance.now();
    const search =
      call === "solve" ? solve(game) : engine.think(game, { nodeLimit: NODES, seed: 0 });
    const { nodes } = await search;
    ours = Math.max(ours, Math.round((1e3 * nodes) / (performance.now() - start)));
    const printed = execFileSync(process.argv[2], ["-c", NATIVE, call, game.toJson()]);
    native = Math.max(native, Math.round(Number(printed)));
  }
  const share = `${Math.round((100 * ours) / native)}%`;
  rows.push({ call, rules: `${rules}`, "nodes a second": ours, native, share });
}
console.table(rows);
