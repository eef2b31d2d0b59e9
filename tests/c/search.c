/* The solver, the opponent, playouts, the engine and analysis. */
#include <math.h>
#include <ttt.h>

#include "check.h"

static void values(void) {
    ttt_game *game;
    int value, cell[2];
    CHECK(ttt_from_board("XO./.../...", 0, 0, &game) == 0);
    CHECK(ttt_solve(game, INFINITY, &value, cell) == 0 && value == 1);
    CHECK(ttt_play(game, cell[0], cell[1]) == 0);
    CHECK(ttt_solve(game, 60, &value, cell) == 0 && value == -1);
    while (!ttt_is_over(game)) {
        CHECK(ttt_best_move(game, TTT_HARD, INFINITY, 1, cell) == 0);
        CHECK(ttt_play(game, cell[0], cell[1]) >= 0);
    }
    CHECK(ttt_winner(game) == 1 && ttt_history(game, NULL, 0) == 7);
    CHECK(ttt_solve(game, 1, &value, cell) == TTT_ERR_GAME_OVER);
    CHECK(ttt_best_move(game, TTT_EASY, 1, 0, cell) == TTT_ERR_GAME_OVER);
    ttt_free(game);
}

static void refusals(void) {
    ttt_game *game, *large = ttt_new(33);
    int value, cell[2];
    CHECK(ttt_new_with(15, 15, 6, 0, &game) == 0);
    CHECK(ttt_solve(game, 0.01, &value, cell) == TTT_ERR_TIMEOUT);
    CHECK(ttt_solve(game, NAN, &value, cell) == TTT_ERR_SECONDS);
    CHECK(ttt_solve(large, 1, &value, cell) == TTT_ERR_LIMIT);
    CHECK(ttt_best_move(game, TTT_MEDIUM, -1, 0, cell) == TTT_ERR_SECONDS);
    CHECK(ttt_best_move(game, 0, 1, 0, cell) == TTT_ERR_LEVEL);
    CHECK(ttt_best_move(game, TTT_HARD, 0, 0, cell) == 0 && ttt_cell(game, cell[0], cell[1]) == 0);
    ttt_free(game);
    ttt_free(large);
}

static int at_third_call(void *calls) { return ++*(int *)calls >= 3; }

static void every_move_and_random_games(void) {
    ttt_game *game;
    ttt_evaluation moves[3];
    ttt_tally tally;
    CHECK(ttt_from_board("X.X./OO..", 3, 0, &game) == 0);
    CHECK(ttt_analyze(game, INFINITY, 0, NULL, NULL, moves, 3) == 4);
    CHECK(moves[0].cell[0] == 0 && moves[0].cell[1] == 1 && moves[0].value == 1 && moves[0].plies == 1);
    CHECK(moves[1].cell[1] == 3 && moves[1].value == -1 && moves[1].plies == 2);
    CHECK(moves[2].cell[0] == 1 && moves[2].cell[1] == 2 && moves[2].value == 0 && moves[2].plies == 0);
    ttt_free(game);

    /* X's wins, O's wins and draws have the odds 737, 363 and 160 in 1,260. */
    game = ttt_new(3);
    CHECK(ttt_playouts(game, 126000, 1, NULL, NULL, &tally) == 0 && tally.x_wins + tally.o_wins + tally.draws == 126000);
    CHECK(fabs((double)tally.x_wins - 73700) < 900 && fabs((double)tally.o_wins - 36300) < 900);
    ttt_free(game);
}

static void limits(void) {
    ttt_game *game, *small = ttt_new(3);
    ttt_solution solution;
    ttt_tally tally;
    int calls[4] = {0}, cell[2], again[2];
    CHECK(ttt_solve_with(small, INFINITY, 100000, NULL, NULL, &solution) == 0 && solution.value == 0 && solution.nodes > 0);
    CHECK(ttt_new_with(15, 15, 6, 0, &game) == 0);
    CHECK(ttt_solve_with(game, INFINITY, 100, NULL, NULL, &solution) == TTT_ERR_TIMEOUT);
    CHECK(ttt_analyze(game, INFINITY, 100, NULL, NULL, NULL, 0) == TTT_ERR_TIMEOUT);
    CHECK(ttt_best_move_with(game, TTT_HARD, INFINITY, 500, 7, NULL, NULL, cell) == 0);
    CHECK(ttt_best_move_with(game, TTT_HARD, INFINITY, 500, 7, NULL, NULL, again) == 0 && cell[0] == again[0] && cell[1] == again[1]);

    CHECK(ttt_solve_with(game, INFINITY, 0, at_third_call, &calls[0], &solution) == TTT_ERR_TIMEOUT);
    CHECK(ttt_analyze(game, INFINITY, 0, at_third_call, &calls[1], NULL, 0) == TTT_ERR_TIMEOUT);
    CHECK(ttt_best_move_with(game, TTT_HARD, INFINITY, 0, 0, at_third_call, &calls[2], cell) == 0);
    CHECK(ttt_playouts(game, UINT64_MAX, 0, at_third_call, &calls[3], &tally) == TTT_ERR_TIMEOUT);
    for (int i = 0; i < 4; i++) CHECK(calls[i] == 3);
    ttt_free(game);
    ttt_free(small);
}

typedef struct {
    ttt_engine *engine;
    int depth;
} Watcher;

static int is_deep(void *data) { return ((Watcher *)data)->depth >= 4; }

static void note_depth(const ttt_report *report, void *data) {
    Watcher *watcher = (Watcher *)data;
    CHECK(report->depth == ++watcher->depth && ttt_engine_clear(watcher->engine) == TTT_ERR_BUSY);
}

static void engine(void) {
    ttt_game *game;
    ttt_report report;
    Watcher watcher = {NULL, 0};
    CHECK(ttt_engine_new(0, 1, &watcher.engine) == TTT_ERR_MEGABYTES);
    CHECK(ttt_engine_new(1, 0, &watcher.engine) == TTT_ERR_THREADS);
    CHECK(ttt_engine_new(8, 2, &watcher.engine) == 0 && ttt_new_with(15, 15, 5, TTT_RENJU, &game) == 0);
    CHECK(ttt_think(watcher.engine, game, INFINITY, 0, 0, is_deep, note_depth, &watcher, &report) == 0);
    CHECK(report.depth >= 4 && !report.is_proved && !report.plies && fabs(report.score) < 1);
    CHECK(ttt_engine_clear(watcher.engine) == 0);
    CHECK(ttt_think(watcher.engine, game, INFINITY, 50, 0, NULL, NULL, NULL, &report) == 0 && report.nodes < 200);
    ttt_free(game);

    CHECK(ttt_from_board("XO./.../...", 0, 0, &game) == 0);
    CHECK(ttt_think(watcher.engine, game, INFINITY, 0, 0, NULL, NULL, NULL, &report) == 0);
    CHECK(report.is_proved && report.value == 1 && report.score == 1 && report.plies == 5);
    CHECK(report.line_length == 5 && report.line[0][0] == report.cell[0] && report.line[0][1] == report.cell[1]);
    for (int i = 0; i < 5; i++) CHECK(ttt_play(game, report.line[i][0], report.line[i][1]) == (i == 4));
    ttt_free(game);
    ttt_engine_free(watcher.engine);
}

static void note_order(const ttt_report *reports, void *calls) {
    CHECK(reports[0].score >= reports[1].score && reports[1].score >= reports[2].score);
    ++*(int *)calls;
}

static void candidates_and_wins(void) {
    static ttt_report reports[5];
    ttt_evaluation wins[4];
    ttt_game *game;
    ttt_engine *engine;
    int calls = 0;
    CHECK(ttt_engine_new(1, 1, &engine) == 0 && ttt_from_board("X.X./OO..", 3, 0, &game) == 0);
    CHECK(ttt_candidates(engine, game, INFINITY, 0, 0, NULL, note_order, &calls, reports, 5) == 4 && calls > 0);
    CHECK(reports[0].cell[1] == 1 && reports[0].plies == 1 && reports[1].is_proved && reports[1].value == 0);
    CHECK(reports[3].value == -1 && reports[3].line_length == 2 && reports[4].line_length == 0);
    CHECK(ttt_candidates(engine, game, 1, 0, 0, NULL, NULL, NULL, reports, 0) == TTT_ERR_RANGE);
    ttt_free(game);
    ttt_engine_free(engine);

    CHECK(ttt_from_board("XO./.../...", 0, 0, &game) == 0);
    CHECK(ttt_winning_moves(game, 5, INFINITY, 0, NULL, NULL, wins, 4) == 3);
    CHECK(wins[0].cell[0] == 1 && wins[0].cell[1] == 0 && wins[0].value == 1 && wins[0].plies == 5);
    CHECK(ttt_winning_moves(game, 4, INFINITY, 0, NULL, NULL, wins, 4) == 0);
    CHECK(ttt_winning_moves(game, -1, INFINITY, 0, NULL, NULL, wins, 4) == TTT_ERR_RANGE);
    ttt_free(game);
}

static void levels(void) {
    ttt_game *game;
    const int named[][2] = {{TTT_EASY, 2}, {TTT_MEDIUM, 3}, {TTT_HARD, 10}};
    int cell[2], same[2];
    CHECK(ttt_from_board("..../.X../..../....", 0, 0, &game) == 0);
    for (uint64_t i = 0; i < 30; i++) {
        CHECK(ttt_best_move(game, named[i % 3][0], INFINITY, i, cell) == 0);
        CHECK(ttt_best_move(game, TTT_LEVEL + named[i % 3][1], INFINITY, i, same) == 0);
        CHECK(cell[0] == same[0] && cell[1] == same[1]);
    }
    const int unknown[] = {4, TTT_LEVEL, TTT_LEVEL + 11};
    for (int i = 0; i < 3; i++) CHECK(ttt_best_move(game, unknown[i], 1, 0, cell) == TTT_ERR_LEVEL);
    ttt_free(game);
}

static void count_moves(int moves, void *done) { CHECK(moves == ++*(int *)done); }

static int always(void *data) { return !data; }

static void review(void) {
    static ttt_reviewed_move moves[3];
    static const int played[] = {1, 1, 1, 0, 1, 2, 0, 0, 1};
    ttt_game *game = ttt_new(3);
    ttt_verdict verdict;
    int done = 0;
    CHECK(ttt_move_many(game, played, 3) == 0);
    CHECK(ttt_review(game, 1, INFINITY, 0, NULL, count_moves, &done, &verdict, moves, 3) == 3 && done == 2);
    CHECK(verdict.loser == 2 && verdict.losing_move == 1 && verdict.is_proved && moves[0].line_length == 0);
    CHECK(moves[1].before.is_proved && moves[1].before.value == 0 && moves[1].after.score == -1);
    CHECK(moves[1].has_better && moves[1].line[0][0] != 1 && moves[1].line[0][1] != 1 && !moves[2].has_better);
    CHECK(ttt_review(game, 0, INFINITY, 0, always, NULL, NULL, &verdict, NULL, 0) == 3);
    CHECK(verdict.loser == 0 && verdict.losing_move == -1);
    CHECK(ttt_review(game, -1, INFINITY, 0, NULL, NULL, NULL, &verdict, NULL, 0) == TTT_ERR_RANGE);
    ttt_free(game);
}

int main(void) {
    candidates_and_wins();
    levels();
    review();
    values();
    every_move_and_random_games();
    limits();
    engine();
    refusals();
    return 0;
}
