/* The referee's functions, with good and bad arguments. */
#include <limits.h>
#include <string.h>
#include <ttt.h>

#include "check.h"

static void sizes(void) {
    ttt_game *game = NULL;
    CHECK(!ttt_new(0) && !ttt_new(-1) && !ttt_new(1000001) && !ttt_new(INT_MIN));
    CHECK(ttt_new_with(3, -1, 3, 0, &game) == TTT_ERR_SIZE);
    CHECK(ttt_new_with(INT_MAX, 3, 3, 0, &game) == TTT_ERR_LIMIT);
    CHECK(ttt_new_with(3, 4, 5, 0, &game) == TTT_ERR_K);
    CHECK(ttt_new_with(3, 3, 0, 0, &game) == TTT_ERR_K);
    CHECK(ttt_new_with(3, 3, 3, 1u << 31, &game) == TTT_ERR_FLAGS);
    CHECK(!game);

    game = ttt_new(1000000);
    CHECK(ttt_to_board(game, NULL, 0) == TTT_ERR_LIMIT);
    CHECK(ttt_legal_moves(game, NULL, 0) == TTT_ERR_LIMIT);
    ttt_free(game);
}

static void a_game(void) {
    ttt_game *game, *twin;
    int list[6];
    CHECK(ttt_new_with(2, 3, 2, TTT_O_FIRST, &game) == 0);
    CHECK(ttt_rows(game) == 2 && ttt_cols(game) == 3 && ttt_k(game) == 2 && ttt_first(game) == 2);
    CHECK(ttt_undo(game, list) == TTT_ERR_NO_MOVE);
    CHECK(ttt_play(game, 0, 1) == 0 && ttt_cell(game, 0, 1) == 2 && ttt_turn(game) == 1);
    CHECK(ttt_cell(game, 0, 0) == 0 && ttt_cell(game, -1, 0) == TTT_ERR_OUT_OF_BOUNDS);
    CHECK(ttt_has_open_line(game, 1) == 1 && ttt_has_open_line(game, 3) == TTT_ERR_PLAYER);
    CHECK(ttt_legal_moves(game, list, 2) == 5 && !memcmp(list, (int[]){0, 0, 0, 2}, 4 * sizeof(int)));
    CHECK(ttt_copy(game, &twin) == 0 && ttt_equal(game, twin) == 1);

    CHECK(ttt_move_many(game, (int[]){0, 0, 1, 0, 1, 1}, 2) == TTT_ERR_OCCUPIED);
    CHECK(ttt_move_many(game, (int[]){0, 0, 1, 9, 9, 0}, 2) == TTT_ERR_PLAYER);
    CHECK(ttt_move_many(game, NULL, 0) == 0 && ttt_equal(game, twin) == 1);
    CHECK(ttt_move_many(game, (int[]){0, 0, 1, 1, 0, 2}, 2) == 2 && ttt_equal(game, twin) == 0);

    CHECK(ttt_winner(game) == 2 && ttt_is_over(game) == 1 && ttt_is_draw(game) == 0);
    CHECK(ttt_winning_lines(game, list, 1) == 1 && !memcmp(list, (int[]){0, 1, 1, 0}, 4 * sizeof(int)));
    CHECK(ttt_history(game, list, 2) == 3 && !memcmp(list, (int[]){0, 1, 2, 0, 0, 1}, sizeof list));
    CHECK(ttt_undo(game, list) == 0 && !memcmp(list, (int[]){1, 0, 2}, 3 * sizeof(int)));
    CHECK(ttt_reset(game) == 0 && ttt_history(game, NULL, 0) == 0 && ttt_turn(game) == 2);
    CHECK(ttt_history(twin, NULL, 0) == 1);
    ttt_free(game);
    ttt_free(twin);
}

static void short_buffers(void) {
    ttt_game *game = ttt_new(2);
    char text[16] = "untouched";
    CHECK(ttt_to_board(game, NULL, 0) == 11);
    CHECK(ttt_to_board(game, text, 0) == 11 && !strcmp(text, "untouched"));
    CHECK(ttt_describe(game, text, 1) == 9 && !memcmp(text, "\0ntouched", 10));
    CHECK(ttt_describe(game, text, 5) == 9 && !memcmp(text, "X to\0ched", 10));
    CHECK(ttt_to_board(game, text, 12) == 11 && !strcmp(text, "| | |\n| | |"));
    ttt_free(game);
}

static void nulls(void) {
    ttt_game *game = ttt_new(3), *out = NULL;
    const int results[] = {
        ttt_new_with(3, 3, 3, 0, NULL), ttt_copy(NULL, &out), ttt_copy(game, NULL),
        ttt_move(NULL, 0, 0, 1), ttt_play(NULL, 0, 0), ttt_move_many(NULL, NULL, 0),
        ttt_move_many(game, NULL, 1), ttt_undo(NULL, NULL), ttt_reset(NULL),
        ttt_rows(NULL), ttt_cols(NULL), ttt_k(NULL), ttt_first(NULL), ttt_turn(NULL),
        ttt_winner(NULL), ttt_is_over(NULL), ttt_is_draw(NULL), ttt_cell(NULL, 0, 0),
        ttt_has_open_line(NULL, 1), ttt_equal(game, NULL), ttt_equal(NULL, game),
        ttt_history(NULL, NULL, 0), ttt_history(game, NULL, 1), ttt_legal_moves(game, NULL, 1),
        ttt_winning_lines(game, NULL, 1), ttt_describe(game, NULL, 1), ttt_to_board(NULL, NULL, 0),
    };
    for (size_t i = 0; i < sizeof results / sizeof *results; i++) CHECK(results[i] == TTT_ERR_NULL);
    CHECK(!out && strstr(ttt_strerror(TTT_ERR_NULL), "NULL"));
    ttt_free(game);
    ttt_free(NULL);
}

int main(void) {
    sizes();
    a_game();
    short_buffers();
    nulls();
    return 0;
}
