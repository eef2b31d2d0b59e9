/* Plays one game of tic-tac-toe. */
#include <stdio.h>
#include <ttt.h>

int main(void) {
    const int moves[7][3] = {
        {0, 0, 1}, {0, 2, 2}, {2, 2, 1}, {1, 1, 2}, {2, 0, 1}, {1, 0, 2}, {2, 1, 1},
    };
    ttt_game *game = ttt_new(3);
    for (int i = 0; i < 7; i++) {
        int result = ttt_move(game, moves[i][0], moves[i][1], moves[i][2]);
        if (result < 0) {
            fprintf(stderr, "%s\n", ttt_strerror(result));
            ttt_free(game);
            return 1;
        }
    }
    char board[64], status[64];
    ttt_to_board(game, board, sizeof board);
    ttt_describe(game, status, sizeof status);
    printf("%s\n%s\n", board, status);
    ttt_free(game);
    return 0;
}
