/* Prints what seeded searches find, to the last bit. It must be the same on every system. */
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <ttt.h>

#include "check.h"

#define SEED 7
#define NODES 20000

/* C libraries round and spell a double in their own ways. */
static uint64_t bits(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static void candidates(const ttt_game *game) {
    static ttt_report reports[3];
    ttt_engine *engine;
    CHECK(ttt_engine_new(8, 1, &engine) == 0);
    CHECK(ttt_candidates(engine, game, INFINITY, NODES, SEED, NULL, NULL, NULL, reports, 3) == 3);
    for (const ttt_report *report = reports; report < reports + 3; report++) {
        printf("depth %d, nodes %" PRIu64 ", score %" PRIx64 ":", report->depth, report->nodes, bits(report->score));
        for (int i = 0; i < report->line_length; i++) printf(" %d,%d", report->line[i][0], report->line[i][1]);
        puts("");
    }
    ttt_engine_free(engine);
}

static void review(const ttt_game *game) {
    static ttt_reviewed_move moves[10];
    ttt_verdict verdict;
    const int count = ttt_review(game, 0, INFINITY, NODES / 10, NULL, NULL, NULL, &verdict, moves, 10);
    CHECK(count == 10);
    printf("review:");
    for (int i = 0; i < count; i++) printf(" %" PRIx64, bits(moves[i].after.score));
    puts("");
}

static void report(int rows, int cols, int k, uint32_t variant) {
    ttt_game *game;
    ttt_tally tally;
    char text[256];
    int cell[2];
    CHECK(ttt_new_with(rows, cols, k, variant, &game) == 0);
    CHECK(ttt_playouts(game, 1000, SEED, NULL, NULL, &tally) == 0);
    for (int level = 1; level <= 10; level++) {
        CHECK(ttt_best_move_with(game, TTT_LEVEL + 11 - level, INFINITY, NODES, SEED, NULL, NULL, cell) == 0);
        CHECK(ttt_play(game, cell[0], cell[1]) == 0);
    }
    CHECK(ttt_to_json(game, text, sizeof text) > 0);
    printf("%s\nplayouts: %" PRIu64 " to %" PRIu64 "\n", text, tally.x_wins, tally.o_wins);
    candidates(game);
    review(game);
    ttt_free(game);
}

int main(void) {
    report(15, 15, 5, 0);
    report(15, 15, 5, TTT_EXACT);
    report(15, 15, 5, TTT_RENJU);
    report(19, 19, 6, 0);
    report(6, 7, 4, TTT_GRAVITY);
    report(8, 9, 5, TTT_GRAVITY);
    return 0;
}
