// Plays one game of tic-tac-toe.
#include <iostream>
#include <ttt.hpp>

int main() {
    const ttt::Move moves[] = {
        {0, 0, 1}, {0, 2, 2}, {2, 2, 1}, {1, 1, 2}, {2, 0, 1}, {1, 0, 2}, {2, 1, 1},
    };
    ttt::Game game(3);
    for (auto [row, col, player] : moves) game.move(row, col, player);
    std::cout << game.to_board() << '\n' << game.describe() << '\n';
}
