"""Play one game of tic-tac-toe."""

from ttt import TicTacToe

game = TicTacToe(3)
moves = [(0, 0, 1), (0, 2, 2), (2, 2, 1), (1, 1, 2), (2, 0, 1), (1, 0, 2), (2, 1, 1)]
for row, col, player in moves:
    game.move(row, col, player)
print(game)
print(game.describe())
