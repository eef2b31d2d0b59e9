"""The engine's nodes a second, and the depth that a million of them reach."""

import time

import ttt

NODES = 1_000_000
OPENING = [(7, 7), (6, 8), (4, 9), (9, 5)]

print("\nrules                 nodes a second  depth")
for rules in ttt.Rules(15, k=5), ttt.GOMOKU, ttt.RENJU, ttt.Rules(15, k=6):
    game = ttt.TicTacToe(rules)
    game.move_many(OPENING)
    speeds = []
    for _ in range(3):
        start = time.process_time()
        report = ttt.Engine().think(game, time_limit=None, node_limit=NODES, seed=0)
        speeds.append(report.nodes / (time.process_time() - start))
    print(f"{rules!s:21} {max(speeds):14,.0f} {report.depth:6}")
