/* The limits at their values and one past them, then a search for leaks. */
#include <string.h>
#include <ttt.h>

#include "check.h"

enum { SIDE = 1000000, MOVES = 1 << 22, TEXT = 1 << 27 };

/* Unlike the leak check at exit, this also sees what a live game piles up. */
size_t __sanitizer_get_current_allocated_bytes(void);

static int candidates(const ttt_game *game) {
    ttt_engine *engine;
    ttt_report *reports = calloc(1025, sizeof *reports);
    CHECK(ttt_engine_new(16, 2, &engine) == 0);
    int count = ttt_candidates(engine, game, 1, 0, 0, NULL, NULL, NULL, reports, 1025);
    ttt_engine_free(engine);
    free(reports);
    return count;
}

/* 0 if there is a picture, or else the error. */
static int draw(const ttt_game *game, const ttt_note *notes, size_t count) {
    int length = ttt_to_svg(game, 0, notes, count, NULL, 0);
    return length > 0 ? 0 : length;
}

static void sizes(int more) {
    ttt_game *game = NULL;
    int value, cell[2], outcome = more ? TTT_ERR_LIMIT : 0;
    char *text = calloc(TEXT + 2, 1);
    CHECK(ttt_new_with(1, SIDE + more, SIDE, 0, &game) == outcome);
    ttt_free(game);
    CHECK(ttt_new_with(more ? 17 : 1024, more ? 61681 : 1024, 5, 0, &game) == 0);
    CHECK(ttt_legal_moves(game, NULL, 0) == (more ? outcome : 1 << 20));
    CHECK(ttt_to_board(game, text, TEXT) == (more ? outcome : 1024 * 2050 - 1));
    ttt_free(game);
    CHECK(ttt_new_with(1024 + more, 1, 2, 0, &game) == 0);
    CHECK(ttt_solve(game, 60, &value, cell) == outcome);
    CHECK(ttt_best_move(game, TTT_HARD, 1, 0, cell) == outcome);
    CHECK(ttt_winning_moves(game, 3, 60, 0, NULL, NULL, NULL, 0) == (more ? outcome : 1022));
    CHECK(candidates(game) == (more ? outcome : 1024));
    ttt_verdict verdict;
    CHECK(ttt_play(game, 1, 0) == 0);
    CHECK(ttt_review(game, 0, 1, 0, NULL, NULL, NULL, &verdict, NULL, 0) == (more ? outcome : 1));
    CHECK(draw(game, NULL, 0) == outcome);
    ttt_free(game);
    game = ttt_new(3);
    memset(text, 0, 258);
    const ttt_note note = {{0, 0}, memset(text, 'a', (size_t)(256 + more))};
    CHECK(draw(game, &note, 1) == outcome);
    ttt_free(game);
    game = NULL;
    memcpy(memset(text, ' ', (size_t)(TEXT + more)), "X... //", 7);
    CHECK(ttt_from_board(text, 0, 0, &game) == outcome);
    ttt_free(game);
    game = NULL;
    memcpy(text, "4453   ", 7);
    CHECK(ttt_read(text, (size_t)(TEXT + more), NULL, 0, NULL, -1, 0, &game) == outcome);
    CHECK(ttt_read_records(text, (size_t)(TEXT + more), NULL, 0, 0, NULL, NULL) == (more ? outcome : 1));
    ttt_free(game);
    free(text);
}

static void the_longest_game(void) {
    ttt_game *game = ttt_new(SIDE), *twin;
    const int two[] = {9999, 0, 1, 9999, 1, 1};
    for (int i = 0; i < MOVES - 1; i++) CHECK(ttt_play(game, i / 4096, i % 4096) == 0);
    CHECK(ttt_move_many(game, two, 2) == TTT_ERR_LIMIT && ttt_move_many(game, two, 1) == 0);
    CHECK(ttt_play(game, 9999, 1) == TTT_ERR_LIMIT && ttt_history(game, NULL, 0) == MOVES);
    CHECK(ttt_copy(game, &twin) == 0 && ttt_equal(game, twin) == 1);
    for (int i = 0; i < MOVES; i++) CHECK(ttt_undo(twin, NULL) == 0);
    CHECK(ttt_undo(twin, NULL) == TTT_ERR_NO_MOVE);
    ttt_free(game);
    ttt_free(twin);
}

static void refusals(ttt_game *game, int i) {
    ttt_game *won = ttt_new(1), *twin;
    const int two[] = {1, i, 1, 0, 0, 2};
    CHECK(ttt_play(won, 0, 0) == 1 && ttt_copy(won, &twin) == 0);
    CHECK(ttt_play(twin, 0, 0) == TTT_ERR_GAME_OVER);
    CHECK(ttt_play(game, 0, 0) == TTT_ERR_OCCUPIED);
    CHECK(ttt_play(game, -1, i) == TTT_ERR_OUT_OF_BOUNDS);
    CHECK(ttt_move(game, 1, i, 3) == TTT_ERR_PLAYER);
    CHECK(ttt_move_many(game, two, 2) == TTT_ERR_OCCUPIED);
    ttt_free(won);
    ttt_free(twin);
}

int main(void) {
    sizes(0);
    sizes(1);
    the_longest_game();
    ttt_game *game = ttt_new(SIDE);
    CHECK(ttt_play(game, 0, 0) == 0);
    refusals(game, 0);
    size_t before = __sanitizer_get_current_allocated_bytes();
    for (int i = 0; i < SIDE; i++) refusals(game, i);
    CHECK(__sanitizer_get_current_allocated_bytes() < before + 1000);
    ttt_free(game);
}
