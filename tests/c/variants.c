/* The variants, and what a front end shows: endings, pictures and the names of cells. */
#include <string.h>
#include <ttt.h>

#include "check.h"

static void gravity(void) {
    ttt_game *game, *twin;
    char text[200];
    CHECK(ttt_new_with(2, 4, 3, TTT_GRAVITY | TTT_O_FIRST, &game) == 0);
    CHECK(ttt_variant(game) == TTT_GRAVITY && ttt_legal_moves(game, NULL, 0) == 4);
    CHECK(ttt_play(game, 0, 0) == TTT_ERR_FLOATING && ttt_drop(game, 4) == TTT_ERR_OUT_OF_BOUNDS);
    CHECK(ttt_drop(game, 0) == 0 && ttt_drop(game, 0) == 0 && ttt_drop(game, 0) == TTT_ERR_OCCUPIED);
    CHECK(ttt_cell(game, 1, 0) == 2 && ttt_can_win(game, 1) == 1);
    CHECK(ttt_to_json(game, text, sizeof text) > 0 && strstr(text, "\"variant\":\"gravity\""));
    CHECK(ttt_from_board("X.../O...", 3, TTT_GRAVITY, &twin) == TTT_ERR_IMPOSSIBLE_BOARD);
    CHECK(ttt_from_board("X.../O...", 3, TTT_GRAVITY | TTT_O_FIRST, &twin) == 0);
    CHECK(ttt_equal(game, twin) == 1);
    CHECK(ttt_play_action(game, 3) == 0 && ttt_cell(game, 1, 3) == 2 && ttt_counts_from_bottom(game) == 1);
    ttt_free(game);
    ttt_free(twin);
}

static void exact_and_renju(void) {
    ttt_game *game;
    int cell[2];
    CHECK(ttt_from_board("|X|X|.|X|", 3, TTT_EXACT | TTT_ANY_TURNS, &game) == 0);
    CHECK(ttt_move(game, 0, 2, 1) == 0 && ttt_ending(game) == TTT_FULL_BOARD && ttt_drop(game, 0) == TTT_ERR_NO_GRAVITY);
    ttt_free(game);

    CHECK(ttt_from_board("XXX.XX./.......", 0, TTT_RENJU | TTT_ANY_TURNS, &game) == 0);
    CHECK(ttt_forbidden_moves(game, cell, 1) == 1 && cell[0] == 0 && cell[1] == 3);
    CHECK(ttt_foul(game, 0, 3) == TTT_OVERLINE && ttt_foul(game, 0, 6) == 0 && ttt_ending(game) == 0);
    CHECK(ttt_move(game, 0, 3, 1) == 2 && ttt_winning_lines(game, NULL, 0) == 0 && ttt_ending(game) == TTT_OVERLINE);
    ttt_free(game);

    CHECK(ttt_from_board("X.X.X.X../.........", 0, TTT_RENJU | TTT_ANY_TURNS, &game) == 0);
    CHECK(ttt_foul(game, 0, 3) == TTT_DOUBLE_FOUR);
    ttt_free(game);
    CHECK(ttt_new_with(15, 15, 5, TTT_RENJU, &game) == 0);
    CHECK(ttt_move_many(game, (int[]){7, 5, 1, 7, 6, 1, 5, 7, 1, 6, 7, 1}, 4) == 0 && ttt_foul(game, 7, 7) == TTT_DOUBLE_THREE);
    ttt_free(game);

    CHECK(ttt_new_with(15, 15, 4, TTT_RENJU, &game) == TTT_ERR_K);
    CHECK(ttt_new_with(33, 32, 5, TTT_RENJU, &game) == TTT_ERR_LIMIT);
    CHECK(ttt_new_with(15, 15, 5, TTT_RENJU | TTT_EXACT, &game) == TTT_ERR_FLAGS);
}

static void keys_and_the_last_move(void) {
    ttt_game *left = ttt_new(2), *right = ttt_new(2);
    uint8_t one[16], other[16];
    int last[3];
    CHECK(ttt_last_move(left, last) == 0 && ttt_play_action(left, 2) == 0 && ttt_play_action(right, 3) == 0);
    CHECK(ttt_last_move(left, last) == 1 && last[0] == 1 && last[1] == 0 && last[2] == 1);
    const int size = ttt_key(left, one, sizeof one);
    CHECK(0 < size && size <= 16 && ttt_key(right, other, sizeof other) == size && memcmp(one, other, (size_t)size));
    CHECK(ttt_canonical_key(left, one, sizeof one) == size && ttt_canonical_key(right, other, sizeof other) == size);
    CHECK(!memcmp(one, other, (size_t)size));
    CHECK(ttt_move(left, 0, 0, 1) == 1 && ttt_ending(left) == TTT_LINE);
    ttt_free(left);
    ttt_free(right);
}

static void picture(void) {
    ttt_game *game = ttt_new(3), *large = ttt_new(33);
    static char svg[4096];
    const ttt_note notes[] = {{{0, 1}, "a<b"}, {{3, 0}, "off"}};
    CHECK(ttt_to_svg(game, TTT_NUMBERS | TTT_FROM_BOTTOM, notes, 1, svg, sizeof svg) == (int)strlen(svg));
    CHECK(strstr(svg, ">a&lt;b<") && strstr(svg, ">3<") < strstr(svg, ">1<"));
    CHECK(ttt_to_svg(game, 0, notes, 2, NULL, 0) == TTT_ERR_OUT_OF_BOUNDS);
    CHECK(ttt_to_svg(game, TTT_SGF, NULL, 0, NULL, 0) == TTT_ERR_FLAGS);
    CHECK(ttt_to_svg(large, 0, NULL, 0, NULL, 0) == TTT_ERR_LIMIT);
    ttt_free(game);
    ttt_free(large);
}

static void names(void) {
    ttt_game *game = ttt_new(15);
    char name[8];
    int cell[2];
    CHECK(ttt_cell_name(game, 0, 8, 0, name, sizeof name) == 2 && !strcmp(name, "i1"));
    CHECK(ttt_parse_cell(game, "H12", TTT_FROM_BOTTOM, cell) == 0 && cell[0] == 3 && cell[1] == 7);
    CHECK(ttt_parse_cell(game, "p1", 0, cell) == TTT_ERR_OUT_OF_BOUNDS);
    CHECK(ttt_parse_cell(game, "8h", 0, cell) == TTT_ERR_CELL_NAME);
    CHECK(ttt_cell_name(game, 0, 0, TTT_EXACT, name, sizeof name) == TTT_ERR_FLAGS);
    ttt_free(game);
    CHECK(ttt_new_with(15, 15, 5, 0, &game) == 0);
    CHECK(ttt_cell_name(game, 0, 8, 0, name, sizeof name) == 3 && !strcmp(name, "i15"));
    CHECK(ttt_parse_cell(game, "i1", TTT_FROM_TOP, cell) == 0 && cell[0] == 0);
    ttt_free(game);
}

int main(void) {
    gravity();
    exact_and_renju();
    keys_and_the_last_move();
    picture();
    names();
    return 0;
}
