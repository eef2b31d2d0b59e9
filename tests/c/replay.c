/* Replays tests/data/games.txt. */
#include <string.h>
#include <ttt.h>

#include "check.h"

static int expected(const char *word) {
    if (!strcmp(word, "bounds")) return TTT_ERR_OUT_OF_BOUNDS;
    if (!strcmp(word, "player")) return TTT_ERR_PLAYER;
    if (!strcmp(word, "over")) return TTT_ERR_GAME_OVER;
    if (!strcmp(word, "occupied")) return TTT_ERR_OCCUPIED;
    return atoi(word);
}

int main(void) {
    FILE *file = fopen("tests/data/games.txt", "r");
    ttt_game *game = NULL;
    char line[128], text[64], status[64];
    int a, b, c;
    CHECK(file);
    while (fgets(line, sizeof line, file)) {
        fputs(line, stdout);
        if (sscanf(line, "game %d %d %d", &a, &b, &c) == 3) {
            ttt_free(game);
            CHECK(ttt_new_with(a, b, c, 0, &game) == 0);
        } else if (sscanf(line, "move %d %d %d %63s", &a, &b, &c, text) == 4) {
            CHECK(ttt_move(game, a, b, c) == expected(text));
        } else if (sscanf(line, "says %63[^\n]", text) == 1) {
            CHECK(ttt_describe(game, status, sizeof status) > 0 && !strcmp(status, text));
        } else if (!strcmp(line, "undo\n")) {
            CHECK(ttt_undo(game, NULL) == 0);
        } else {
            CHECK(line[0] == '#' || line[0] == '\n');
        }
    }
    CHECK(game);
    ttt_free(game);
    fclose(file);
    return 0;
}
