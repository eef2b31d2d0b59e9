/* The arguments and the checks of the program that test_sweep.py writes. */
#define _DEFAULT_SOURCE
#include <limits.h>
#include <math.h>
#include <string.h>
#include <sys/mman.h>
#include <ttt.h>

#include "check.h"

#define COUNT(array) (sizeof array / sizeof *array)

enum { GAMES = 7, SLOTS = 10, ROOM = 1 << 16, UNWRITTEN = 1 };

static const char *const texts[] = {
    NULL, "", "X../.O./...", "XX./.../...", "\xff|\n[[", "1", "b2",
    "{\"format\":1,\"rows\":2,\"cols\":2,\"k\":2,\"moves\":[[0,0,1]]}",
};

/* NULL, then games that are new, under way, won, as large as can be, and of two variants. */
static ttt_game *game_of_kind(size_t kind) {
    if (kind > 4) {
        ttt_game *variant;
        const char *board = kind == 5 ? "O../X.." : "|X|X|X|.|X|X|.|";
        CHECK(!ttt_from_board(board, kind == 5 ? 3 : 5, TTT_ANY_TURNS | (kind == 5 ? TTT_GRAVITY : TTT_RENJU), &variant));
        return variant;
    }
    ttt_game *game = kind == 0 ? NULL : ttt_new(kind == 4 ? 1000000 : 3);
    static const int moves[] = {0, 0, 1, 1, 1, 2, 0, 1, 1, 2, 2, 2, 0, 2, 1};
    if (kind > 1) CHECK(ttt_move_many(game, moves, kind == 3 ? 5 : 2) >= 0);
    return game;
}

/* The same, but made only once for each slot, since the largest takes milliseconds to make. */
static const ttt_game *kept_game(size_t kind, size_t slot) {
    static ttt_game *games[GAMES][SLOTS + 1];
    return games[kind][slot] ? games[kind][slot] : (games[kind][slot] = game_of_kind(kind));
}

/* NULL, or an engine. */
static ttt_engine *new_engine(size_t kind) {
    ttt_engine *engine = NULL;
    CHECK(!kind || !ttt_engine_new(1, 1, &engine));
    return engine;
}

/* NULL, or notes whose texts begin with NULL or after it. Of many, some are off any small board. */
static const ttt_note *some_notes(size_t kind, size_t count) {
    static ttt_note notes[100];
    for (size_t i = 0; i < count; i++) notes[i] = (ttt_note){{0, (int)i}, texts[(i + kind - 1) % COUNT(texts)]};
    return kind ? notes : NULL;
}

/* Memory that ends at a page which faults. The sanitizers do not see what Rust reads or writes. */
static void *fenced(size_t slot, size_t size) {
    static char *slots[SLOTS];
    if (!slots[slot]) {
        slots[slot] = (char *)mmap(NULL, 2 * ROOM, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
        CHECK(slots[slot] != MAP_FAILED && !mprotect(slots[slot] + ROOM, ROOM, PROT_NONE));
    }
    return memset(slots[slot] + ROOM - size, UNWRITTEN, size);
}

static int is_unwritten(const void *memory, size_t size) {
    for (size_t i = 0; memory && i < size; i++) {
        if (((const char *)memory)[i] != UNWRITTEN) return 0;
    }
    return 1;
}

static int is_unchanged(const ttt_game *game, size_t kind) {
    return !game || ttt_equal(game, kept_game(kind, SLOTS)) == 1;
}

/* A job that is too large must fail as it does without the sanitizer. */
const char *__asan_default_options(void) { return "allocator_may_return_null=1"; }
