/* Boards, records and saved games, in and out. */
#include <limits.h>
#include <string.h>
#include <ttt.h>

#include "check.h"

static void round_trip(void) {
    ttt_game *game, *twin;
    char text[64];
    CHECK(ttt_from_board("O O X\n. X .\n. . .", 0, TTT_O_FIRST, &game) == 0);
    CHECK(ttt_k(game) == 3 && ttt_turn(game) == 2);
    CHECK(ttt_to_board(game, text, sizeof text) > 0 && !strcmp(text, "|O|O|X|\n| |X| |\n| | | |"));
    CHECK(ttt_from_board(text, 3, TTT_O_FIRST, &twin) == 0 && ttt_equal(game, twin) == 1);
    CHECK(ttt_board_error("X../.../...", 0, 0, text, sizeof text) == 0 && !*text);
    ttt_free(game);
    ttt_free(twin);

    CHECK(ttt_from_board("XX./...", 2, TTT_ANY_TURNS, &game) == 0 && ttt_winner(game) == 1);
    ttt_free(game);
}

static void refusals(void) {
    ttt_game *game = NULL;
    char why[100];
    CHECK(ttt_from_board("XO./.Z./...", 0, 0, &game) == TTT_ERR_BOARD_FORMAT);
    CHECK(ttt_board_error("XO./.Z./...", 0, 0, why, sizeof why) == (int)strlen(why));
    CHECK(!strcmp(why, "line 1, column 6: 'Z' is not a mark; marks can name the three symbols"));
    CHECK(ttt_from_board("X\xff../.../...", 0, 0, &game) == TTT_ERR_BOARD_FORMAT);
    CHECK(ttt_from_board("XX./.../...", 0, 0, &game) == TTT_ERR_IMPOSSIBLE_BOARD);
    CHECK(ttt_from_board("[[[[[[[[[", 0, 0, &game) == TTT_ERR_LIMIT);
    CHECK(ttt_from_board("X...", -1, 0, &game) == TTT_ERR_K);
    CHECK(ttt_from_board("X...", INT_MAX, 0, &game) == TTT_ERR_K);
    CHECK(ttt_from_board("X...", 0, TTT_O_FIRST | TTT_ANY_TURNS, &game) == TTT_ERR_FLAGS);
    CHECK(ttt_new_with(3, 3, 3, TTT_ANY_TURNS, &game) == TTT_ERR_FLAGS);
    CHECK(ttt_from_board(NULL, 0, 0, &game) == TTT_ERR_NULL);
    CHECK(ttt_from_board("X...", 0, 0, NULL) == TTT_ERR_NULL);
    CHECK(ttt_board_error(NULL, 0, 0, why, sizeof why) == TTT_ERR_NULL);
    CHECK(ttt_board_error("?", 0, 0, NULL, 1) == TTT_ERR_NULL);
    CHECK(!game);
}

static void saved_games(void) {
    const char *saved = "{\"format\":1,\"rows\":2,\"cols\":3,\"k\":2,\"first\":2,\"moves\":[[1,2,2],[0,0,1]]}";
    const char *twice = "{\"format\":1,\"rows\":2,\"cols\":2,\"k\":2,\"moves\":[[0,0,1],[0,0,2]]}";
    ttt_game *game = NULL;
    char text[100];
    int undone[3];
    CHECK(ttt_from_json("{", &game) == TTT_ERR_BOARD_FORMAT);
    CHECK(ttt_from_json("{\"format\":1,\"rows\":2,\"cols\":2,\"k\":3,\"moves\":[]}", &game) == TTT_ERR_K);
    CHECK(ttt_from_json(twice, &game) == TTT_ERR_OCCUPIED && !game);
    CHECK(ttt_json_error(twice, text, sizeof text) > 0 && !strcmp(text, "moves[1]: cell (0, 0) already holds X"));
    CHECK(ttt_json_error(saved, text, sizeof text) == 0 && ttt_from_json(saved, &game) == 0);
    CHECK(ttt_to_json(game, text, sizeof text) == (int)strlen(saved) && !strcmp(text, saved));
    CHECK(ttt_first(game) == 2 && ttt_undo(game, undone) == 0 && undone[2] == 1);
    ttt_free(game);
}

static void shapes_and_marks(void) {
    const int shape[] = {2, 3};
    ttt_game *game = NULL;
    char why[100];
    CHECK(ttt_from_board_with("0 -1 -1 1 -1 -1", shape, 2, "0,1,-1", 0, &game) == 0);
    CHECK(ttt_rows(game) == 2 && ttt_cell(game, 0, 0) == 1 && ttt_cell(game, 1, 0) == 2);
    ttt_free(game);
    CHECK(ttt_from_board_with("X...", shape, 2, NULL, 0, &game) == TTT_ERR_BOARD_FORMAT);
    CHECK(ttt_board_error_with("X...", NULL, 0, "XO.", 0, why, sizeof why) > 0 && strstr(why, "marks must be"));
}

static void records(void) {
    const int shape[] = {3, 3};
    ttt_game *game = NULL;
    char text[100];
    CHECK(ttt_from_record("1. h8 a1", NULL, 0, -1, TTT_RENJU, &game) == 0 && ttt_cell(game, 14, 0) == 2);
    CHECK(ttt_to_record(game, TTT_FROM_TOP, text, sizeof text) == 6 && !strcmp(text, "h8 a15"));
    CHECK(ttt_to_record(game, TTT_PSQ, text, sizeof text) > 0 && strstr(text, "\n8,8,0\n1,15,0\n"));
    CHECK(ttt_to_record(game, TTT_SGF, text, sizeof text) > 0 && strstr(text, "RU[Renju];B[hh];W[ao])"));
    CHECK(ttt_to_record(game, TTT_SGF | TTT_PSQ, text, sizeof text) == TTT_ERR_FLAGS);
    CHECK(ttt_move(game, 0, 0, 2) == 0 && ttt_to_record(game, 0, NULL, 0) == TTT_ERR_UNWRITABLE);
    ttt_free(game);

    CHECK(ttt_from_record("c1", shape, 3, -1, TTT_FROM_TOP, &game) == 0 && ttt_cell(game, 0, 2) == 1);
    ttt_free(game);
    CHECK(ttt_from_record("(;B[aa])(;SZ[9])", NULL, 0, 1, 0, &game) == 0 && ttt_rows(game) == 9);
    ttt_free(game);
    CHECK(ttt_from_record("4444444", NULL, 0, -1, 0, &game) == TTT_ERR_OCCUPIED);
    CHECK(ttt_from_record("(;B[aa]", NULL, 0, -1, 0, &game) == TTT_ERR_BOARD_FORMAT);
    CHECK(ttt_from_record("h8", NULL, 0, -1, TTT_O_FIRST, &game) == TTT_ERR_FLAGS);
    CHECK(ttt_record_error("h8 z1", NULL, 0, -1, TTT_RENJU, text, sizeof text) > 0);
    CHECK(!strcmp(text, "line 1, column 4: move 2, 'z1', is off the 15x15 board"));
}

static void any_form(void) {
    const int shape[] = {3, 3};
    const char wide[] = {'\xff', '\xfe', '4', 0, '5', 0};
    ttt_game *game = NULL;
    char why[100];
    CHECK(ttt_read(wide, sizeof wide, NULL, 0, NULL, -1, 0, &game) == 0 && ttt_cell(game, 5, 4) == 2);
    ttt_free(game);
    CHECK(ttt_read("@???", 4, NULL, 0, "#,@,?", -1, TTT_O_FIRST, &game) == 0 && ttt_cell(game, 0, 0) == 2);
    ttt_free(game);
    CHECK(ttt_read("a1 b1\nc1 a2", 11, shape, 0, NULL, 1, TTT_FROM_TOP, &game) == 0 && ttt_cell(game, 0, 2) == 1);
    ttt_free(game);
    CHECK(ttt_read("X...", 4, NULL, 0, NULL, 0, 0, &game) == TTT_ERR_BOARD_FORMAT);
    CHECK(ttt_read_error("h8", 2, NULL, 0, NULL, -1, 0, why, sizeof why) > 0 && strstr(why, "give rules"));
}

static int count_stones(const ttt_record *record, void *data) {
    CHECK(record->setup == 1 && !strcmp(record->black, "a") && !strcmp(record->result, "0-1"));
    CHECK(!record->white && !record->date && !record->event);
    *(int *)data += ttt_history(record->game, NULL, 0);
    return *(int *)data > 4;
}

static void collections(void) {
#define GAME "(;SZ[3]PB[a]RE[W+]AB[aa];W[bb])"
    const char *text = GAME GAME "(;SZ[3];B[zz])";
    int stones = 0;
    char why[100];
    CHECK(ttt_read_records(text, strlen(GAME GAME), NULL, 0, 0, NULL, NULL) == 2);
    CHECK(ttt_read_records(text, strlen(text), NULL, 0, 0, count_stones, &stones) == TTT_ERR_OUT_OF_BOUNDS);
    CHECK(stones == 4 && ttt_read_records(text, strlen(text), NULL, 0, 0, count_stones, &stones) == 1);
    CHECK(ttt_read_records_error(text, strlen(text), NULL, 0, 0, why, sizeof why) > 0 && strstr(why, "'zz'"));
}

int main(void) {
    any_form();
    collections();
    CHECK(strchr(ttt_version(), '.'));
    saved_games();
    round_trip();
    refusals();
    shapes_and_marks();
    records();
    return 0;
}
