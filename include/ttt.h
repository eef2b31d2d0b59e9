// ttt: tic-tac-toe and k-in-a-row on any board, with O(1) moves.
//
// Make a game with ttt_new, call ttt_move until it returns the winner, then call ttt_free. Build
// with `pkg-config --cflags --libs ttt`, or with CMake's find_package(ttt) and ttt::ttt.
//
// These rules hold for every function:
//
// - Rows and columns count from 0. Player 1 is X and player 2 is O.
// - A negative result is a TTT_ERR_* number. Those numbers never change, and more may be added.
// - Where a game, a text or a search needs more memory than there is, the error is TTT_ERR_MEMORY.
// - A call that fails changes nothing, and writes to none of its outputs.
// - Every pointer is checked for NULL. One that is not NULL must be valid: a game that is not
//   yet freed, or memory of the stated size.
// - Text goes into your buffer as with snprintf: at most `size` bytes, the last of them NUL. The
//   result is the whole length without the NUL. With a size of 0 the buffer may be NULL.
// - Lists work alike: at most `capacity` items are written, and the result is how many there are.
// - There is no global state. Threads may share a game while all of them only read it.

#ifndef TTT_H
#define TTT_H

// Written by cbindgen from crates/ffi. To change it, edit that and run `make header`.

#include <stddef.h>
#include <stdint.h>

// A pointer is NULL.
#define TTT_ERR_NULL -1

// The board has fewer than 1 row or column.
#define TTT_ERR_SIZE -2

// k is less than 1, or more than the board's longer side, or under renju not 5.
#define TTT_ERR_K -3

// The flags are not ones that this function takes.
#define TTT_ERR_FLAGS -4

// The job is past one of the library's limits.
#define TTT_ERR_LIMIT -5

// The player is neither 1 nor 2.
#define TTT_ERR_PLAYER -6

// The cell is off the board.
#define TTT_ERR_OUT_OF_BOUNDS -7

// The game is already won or drawn.
#define TTT_ERR_GAME_OVER -8

// The cell already holds a mark.
#define TTT_ERR_OCCUPIED -9

// There is no move to undo.
#define TTT_ERR_NO_MOVE -10

// A bug in the library. Free the game.
#define TTT_ERR_INTERNAL -11

// The text cannot be read as a board, a record or a saved game, or is ambiguous.
#define TTT_ERR_BOARD_FORMAT -12

// Play cannot reach the board.
#define TTT_ERR_IMPOSSIBLE_BOARD -13

// A limit or `stop` ended the search before it had a result.
#define TTT_ERR_TIMEOUT -14

// The time limit is negative, or not a number.
#define TTT_ERR_SECONDS -15

// The level is not TTT_EASY, TTT_MEDIUM, TTT_HARD, or TTT_LEVEL plus 1 to 10.
#define TTT_ERR_LEVEL -16

// The machine cannot supply the memory.
#define TTT_ERR_MEMORY -17

// With gravity, the cell below is free.
#define TTT_ERR_FLOATING -18

// The call needs a game with gravity.
#define TTT_ERR_NO_GRAVITY -19

// The text is not the name of a cell.
#define TTT_ERR_CELL_NAME -20

// An engine's memory is less than 1 megabyte.
#define TTT_ERR_MEGABYTES -21

// The number of threads is not from 1 to 1,024.
#define TTT_ERR_THREADS -22

// The engine is thinking.
#define TTT_ERR_BUSY -23

// The record's format cannot hold the game, as a list cannot hold moves out of turn.
#define TTT_ERR_UNWRITABLE -24

// No candidates were asked for, or `plies` or `start` is negative.
#define TTT_ERR_RANGE -25

// A flag: O is to move on the empty board.
#define TTT_O_FIRST 1

// A variant's flag: only exactly k marks in a line win. Gomoku is 15, 15, 5 with this.
#define TTT_EXACT 4

// A variant's flag: renju, where k is 5 and the side that begins is black. Black wins only with
// exactly five, and otherwise loses by an overline, two fours or two threes. Up to 1,024 cells.
#define TTT_RENJU 8

// A variant's flag: a mark rests on the last row or on another. Connect Four is 6, 7, 4 with this.
#define TTT_GRAVITY 16

// An ending: the winner made one of ttt_winning_lines.
#define TTT_LINE 1

// An ending: no cell is free, and nobody has won.
#define TTT_FULL_BOARD 2

// A foul, and the ending by it: six or more in a line.
#define TTT_OVERLINE 3

// A foul, and the ending by it: two fours.
#define TTT_DOUBLE_FOUR 4

// A foul, and the ending by it: two threes.
#define TTT_DOUBLE_THREE 5

// A flag for reading a board: the players need not have taken turns.
#define TTT_ANY_TURNS 2

// A flag for a cell's name: row 1 is at the bottom, as in gomoku clubs.
#define TTT_FROM_BOTTOM 32

// A flag for a list of moves or a cell's name: row 1 is at the top.
#define TTT_FROM_TOP 64

// A flag for ttt_to_svg: each mark shows the number of its move.
#define TTT_NUMBERS 512

// Level 2, which plays a move that looks good, and often overlooks a double threat.
#define TTT_EASY 1

// Level 3, which makes and stops double threats, but misses what leads up to one.
#define TTT_MEDIUM 2

// Level 10, which is perfect where there is time for a proof, and otherwise looks as far as it can.
#define TTT_HARD 3

// TTT_LEVEL + n is level n, from 1 to 10. Below 10 a level does a fixed amount of work.
#define TTT_LEVEL 100

// A flag for writing a record: Piskvork's format.
#define TTT_PSQ 128

// A flag for writing a record: the Smart Game Format.
#define TTT_SGF 256

// A player that keeps what it has found out from one move to the next. Free each one with
// ttt_engine_free.
typedef struct ttt_engine ttt_engine;

// A game. Free each one with ttt_free.
typedef struct ttt_game ttt_game;

// A text to show on a cell.
typedef struct {
  // Row, col.
  int cell[2];
  // Up to 256 characters of UTF-8, ending in NUL.
  const char *text;
} ttt_note;

// Says whether a search should stop: any result but 0 ends it. It is asked about every
// millisecond, on the calling thread, and must return, leaving the game as it is. NULL never stops.
typedef int (*ttt_stop)(void *data);

// What ttt_solve_with has proved.
typedef struct {
  // A move that keeps the value, though not always by the shortest way: row, col.
  int cell[2];
  // 1, 0 or -1: a win, a draw or a loss for the side to move.
  int value;
  // How many positions the search looked at.
  uint64_t nodes;
} ttt_solution;

// What ttt_analyze or ttt_winning_moves has proved of one move.
typedef struct {
  // The move: row, col.
  int cell[2];
  // 1, 0 or -1: a win, a draw or a loss for the side that makes it.
  int value;
  // The moves to the end, counting this one, if the winner hurries and the loser holds out. 0
  // for a draw.
  int plies;
} ttt_evaluation;

// How the games of ttt_playouts ended.
typedef struct {
  // The games that X won.
  uint64_t x_wins;
  // The games that O won.
  uint64_t o_wins;
  // The games that filled the board with no winner.
  uint64_t draws;
} ttt_tally;

// What ttt_think has found.
typedef struct {
  // The best move: row, col.
  int cell[2];
  // The expected result for the side to move, from -1 to 1. Only a proof gives either end.
  double score;
  // 1 if `value` is proved against every defence, else 0.
  int is_proved;
  // 1, 0 or -1: a win, a draw or a loss for the side to move. 0 without a proof.
  int value;
  // With a proved win or loss, the most moves that the game can last if the winner follows the
  // engine; else 0. It is exact unless a limit or `stop` ended the search.
  int plies;
  // The depth, in plies, of the last completed iteration. A proof may count as one more.
  int depth;
  // How many positions it looked at.
  uint64_t nodes;
  // How many moves `line` has.
  int line_length;
  // The principal variation: the moves that it expects, from `cell` on. They are always legal,
  // and with a proved win or loss they run to the end of the game, unless the search was
  // stopped with a result from Connect Four's book.
  int line[1024][2];
} ttt_report;

// Gets what the engine has found so far. The report lasts until the call returns.
typedef void (*ttt_progress)(const ttt_report *report, void *data);

// Gets the number of moves that are reviewed so far.
typedef void (*ttt_review_progress)(int moves, void *data);

// Where a game was lost.
typedef struct {
  // The side that has lost, or that is proved lost where the moves end; or 0.
  int loser;
  // The index of the move by which it lost, or -1. Without a proof, this is the one that gave
  // away the most, of those that it never made up for.
  int losing_move;
  // 1 if that move led from a position proved not lost to one proved lost, else 0.
  int is_proved;
} ttt_verdict;

// What a position is worth to the player of a reviewed move.
typedef struct {
  // The expected result, from -1 to 1. Only a proof gives either end.
  double score;
  // 1 if `value` is proved, else 0.
  int is_proved;
  // 1, 0 or -1: a win, a draw or a loss. 0 without a proof.
  int value;
} ttt_score;

// What ttt_review has found of one move. For one that is not reviewed, every field is 0.
typedef struct {
  // With the best move.
  ttt_score before;
  // With the move that was played.
  ttt_score after;
  // 1 if the move gave away enough to mention the best one, else 0.
  int has_better;
  // How many moves `line` has.
  int line_length;
  // The expected moves, from the best one on. That is the one that was played, unless a search
  // of the position after another rates that higher.
  int line[1024][2];
} ttt_reviewed_move;

// A game, and what its record says of it. Each text is UTF-8, or NULL if it is not certain.
typedef struct {
  // The game, with its moves replayed.
  const ttt_game *game;
  // How many moves at the start of its history only set up a position.
  int setup;
  // Who played X.
  const char *black;
  // Who played O.
  const char *white;
  // "1-0" if black won, "0-1" or "1/2-1/2".
  const char *result;
  // As the record writes it.
  const char *date;
  // The tournament or match.
  const char *event;
} ttt_record;

// Gets each record, which is valid only during the call: keep its game with ttt_copy. A nonzero
// result ends the reading.
typedef int (*ttt_record_fn)(const ttt_record *record, void *data);

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Returns the library's version, such as "0.1.0". The text is static, and never NULL.
const char *ttt_version(void);

// Says what a result means. The text is static, and never NULL.
const char *ttt_strerror(int code);

// Makes an n x n game in which a whole line wins. Returns NULL unless n is from 1 to 1,000,000.
ttt_game *ttt_new(int n);

// Makes a game in which k or more marks in a line win, unless a variant says otherwise. Returns 0.
//
// `flags` may hold TTT_O_FIRST, and one of TTT_EXACT, TTT_RENJU and TTT_GRAVITY.
int ttt_new_with(int rows, int cols, int k, uint32_t flags, ttt_game **out);

// Makes an independent game with the same history. Returns 0.
int ttt_copy(const ttt_game *game, ttt_game **out);

// Frees a game. NULL is fine.
void ttt_free(ttt_game *game);

// Marks a cell for `player`, whoever's turn it is. Returns the winner, or 0.
//
// If several errors apply, the first of these is returned: TTT_ERR_NULL, TTT_ERR_PLAYER,
// TTT_ERR_OUT_OF_BOUNDS, TTT_ERR_GAME_OVER, TTT_ERR_LIMIT, TTT_ERR_OCCUPIED, TTT_ERR_FLOATING. A
// forbidden move of renju is not an error: it is made, and white is returned as the winner.
int ttt_move(ttt_game *game, int row, int col, int player);

// Marks a cell for the side whose turn it is. Returns the winner, or 0.
int ttt_play(ttt_game *game, int row, int col);

// With gravity, plays the lowest free cell of a column. Returns the winner, or 0.
//
// A full column gives TTT_ERR_OCCUPIED, and a game without gravity TTT_ERR_NO_GRAVITY.
int ttt_drop(ttt_game *game, int col);

// Plays an action: the cell `row * cols + col`, or with gravity a column. Returns the winner, or 0.
int ttt_play_action(ttt_game *game, int action);

// Makes all of `count` moves, or none. Each is 3 ints: row, col, player. Returns the winner, or 0.
int ttt_move_many(ttt_game *game, const int *moves, size_t count);

// Takes back the last move. Returns 0.
//
// The move is written to `undone` as 3 ints: row, col, player. NULL is fine there.
int ttt_undo(ttt_game *game, int *undone);

// Empties the board, and keeps the rules and who moves first. Returns 0.
int ttt_reset(ttt_game *game);

// Returns the number of rows.
int ttt_rows(const ttt_game *game);

// Returns the number of columns.
int ttt_cols(const ttt_game *game);

// Returns the length of the shortest line that wins.
int ttt_k(const ttt_game *game);

// Returns TTT_EXACT, TTT_RENJU or TTT_GRAVITY, or 0 for plain rules.
int ttt_variant(const ttt_game *game);

// Returns the side to move on the empty board.
int ttt_first(const ttt_game *game);

// Returns the side to move: the opponent of whoever moved last, or ttt_first.
int ttt_turn(const ttt_game *game);

// Returns the winner, or 0.
int ttt_winner(const ttt_game *game);

// Returns 1 if the game is won or drawn, else 0.
int ttt_is_over(const ttt_game *game);

// Returns 1 if the board is full and nobody has won, else 0.
int ttt_is_draw(const ttt_game *game);

// Returns how the game has ended: TTT_LINE, TTT_FULL_BOARD or black's foul. 0 while it goes on.
int ttt_ending(const ttt_game *game);

// Returns why a cell is one of ttt_forbidden_moves: TTT_OVERLINE, TTT_DOUBLE_FOUR or
// TTT_DOUBLE_THREE. 0 if it is not.
int ttt_foul(const ttt_game *game, int row, int col);

// Returns the player whose mark a cell holds, or 0.
int ttt_cell(const ttt_game *game, int row, int col);

// Returns 1 if some k cells in a line hold no mark of `player`'s opponent, else 0.
int ttt_has_open_line(const ttt_game *game, int player);

// Returns 1 if some line without an opposing mark needs no more moves than `player` has left, else
// 0. For a finished game, whether `player` won. It does not foresee a win by a forbidden move.
int ttt_can_win(const ttt_game *game, int player);

// Returns 1 if two games have the same rules, marks and turn, else 0. Under renju they must also
// agree on who is black, and on whether the last move was forbidden.
int ttt_equal(const ttt_game *game, const ttt_game *other);

// Lists bytes that are equal for two games exactly when ttt_equal says so. They may differ between
// versions. A board of more than 1,048,576 cells gives TTT_ERR_LIMIT.
int ttt_key(const ttt_game *game, uint8_t *key, size_t capacity);

// As ttt_key, but also equal under the board's rotations and mirrors.
int ttt_canonical_key(const ttt_game *game, uint8_t *key, size_t capacity);

// Writes the newest move as 3 ints: row, col, player. Returns 1, or 0 if the board is empty.
int ttt_last_move(const ttt_game *game, int *last);

// Lists the moves so far, oldest first. Each is 3 ints: row, col, player.
int ttt_history(const ttt_game *game, int *moves, size_t capacity);

// Lists the legal cells in row-major order, and none once the game is over. Each is 2 ints: row,
// col. A board of more than 1,048,576 cells gives TTT_ERR_LIMIT.
int ttt_legal_moves(const ttt_game *game, int *cells, size_t capacity);

// Lists the legal cells on which black would lose under renju, whoever is to move, in row-major
// order. Each is 2 ints: row, col. Other variants have none.
int ttt_forbidden_moves(const ttt_game *game, int *cells, size_t capacity);

// Lists the lines that the last move completed: at most 4, in the order row, column, down-right,
// down-left. Each is 4 ints: the row and col of its top or left end, then of its other end.
int ttt_winning_lines(const ttt_game *game, int *lines, size_t capacity);

// Writes a cell's name, such as "h8": its column's letter, then its row's number from 1. No letter
// is skipped. `flags` is TTT_FROM_TOP, TTT_FROM_BOTTOM, or 0 for the game's usual way: from the
// bottom with gravity and for five in a row on more than 5 x 5, and otherwise from the top.
int ttt_cell_name(const ttt_game *game,
                  int row,
                  int col,
                  uint32_t flags,
                  char *buffer,
                  size_t size);

// Returns 1 if the game's usual way is to count the rows from the bottom, else 0.
int ttt_counts_from_bottom(const ttt_game *game);

// Reads a name that ttt_cell_name writes, in either case, and writes its cell as 2 ints: row, col.
// Returns 0.
int ttt_parse_cell(const ttt_game *game, const char *text, uint32_t flags, int *cell);

// Writes words such as "Winner X at row[3]", "Draw" or "O to move". They count from 1.
int ttt_describe(const ttt_game *game, char *buffer, size_t size);

// Writes the board as rows like "|X| |O|", joined by newlines. A board of more than 1,048,576
// cells gives TTT_ERR_LIMIT.
int ttt_to_board(const ttt_game *game, char *buffer, size_t size);

// Reads a board from UTF-8 text that ends in NUL, and makes a game that has reached it. Returns 0.
//
// With a k of 0 the board must be square and a whole line wins, except under renju, where k is 5.
// `flags` may hold a variant, and either TTT_O_FIRST or TTT_ANY_TURNS. With neither, X began.
int ttt_from_board(const char *text, int k, uint32_t flags, ttt_game **out);

// Writes why ttt_from_board refuses this board. A fault in the text comes with its line and
// column. For a board that it reads, the text is empty.
int ttt_board_error(const char *text, int k, uint32_t flags, char *buffer, size_t size);

// As ttt_from_board, with two more options, each of which may be NULL.
//
// `shape` is 2 ints, the rows and the columns that the board must have. `marks` names the symbols
// of X, O and an empty cell, with commas between them: "B,W,." or "0,1,-1".
int ttt_from_board_with(const char *text,
                        const int *shape,
                        int k,
                        const char *marks,
                        uint32_t flags,
                        ttt_game **out);

// Writes why ttt_from_board_with refuses this board, as ttt_board_error does. `shape` is 2 ints.
int ttt_board_error_with(const char *text,
                         const int *shape,
                         int k,
                         const char *marks,
                         uint32_t flags,
                         char *buffer,
                         size_t size);

// Writes the rules and the history as JSON, which every later version can load, in any language.
int ttt_to_json(const ttt_game *game, char *buffer, size_t size);

// Loads a saved game from text that ends in NUL, by replaying its moves. Returns 0.
//
// Bad rules or an illegal move give their usual error, and other damage TTT_ERR_BOARD_FORMAT.
int ttt_from_json(const char *text, ttt_game **out);

// Writes why ttt_from_json refuses this saved game. For one that it loads, the text is empty.
int ttt_json_error(const char *text, char *buffer, size_t size);

// Writes the board as an SVG file, with `count` notes. With none, `notes` may be NULL.
//
// `flags` may hold TTT_NUMBERS, and TTT_FROM_TOP or TTT_FROM_BOTTOM as for ttt_cell_name. A board
// of more than 1,024 cells gives TTT_ERR_LIMIT.
int ttt_to_svg(const ttt_game *game,
               uint32_t flags,
               const ttt_note *notes,
               size_t count,
               char *buffer,
               size_t size);

// Proves how the game ends if both sides play perfectly, taking turns from ttt_turn. Returns 0.
//
// `value` gets 1, 0 or -1: a win, a draw or a loss for the side to move. `cell` gets a move that
// keeps the value, as 2 ints: row, col. With no proof after `seconds`, which may be INFINITY, the
// result is TTT_ERR_TIMEOUT. A board of more than 1,024 cells gives TTT_ERR_LIMIT.
int ttt_solve(const ttt_game *game, double seconds, int *value, int *cell);

// As ttt_solve, but it also gives up after `nodes`, unless that is 0, or when `stop` says so.
int ttt_solve_with(const ttt_game *game,
                   double seconds,
                   uint64_t nodes,
                   ttt_stop stop,
                   void *data,
                   ttt_solution *solution);

// Lists the proved value and distance of every legal move, in row-major order. It gives up as
// ttt_solve_with does. Each call searches anew, so make room for all of ttt_legal_moves.
int ttt_analyze(const ttt_game *game,
                double seconds,
                uint64_t nodes,
                ttt_stop stop,
                void *data,
                ttt_evaluation *moves,
                size_t capacity);

// As ttt_analyze, but it lists only the moves that force a win within `plies`.
int ttt_winning_moves(const ttt_game *game,
                      int plies,
                      double seconds,
                      uint64_t nodes,
                      ttt_stop stop,
                      void *data,
                      ttt_evaluation *moves,
                      size_t capacity);

// Chooses a move for the side to move within `seconds`, and writes it to `cell` as 2 ints: row,
// col. Returns 0.
//
// `level` is TTT_EASY, TTT_MEDIUM, TTT_HARD or TTT_LEVEL + n. Every level takes an immediate win,
// and all but level 1 block the opponent's. `seed` chooses among equal moves. A board of more than
// 1,024 cells gives TTT_ERR_LIMIT.
int ttt_best_move(const ttt_game *game, int level, double seconds, uint64_t seed, int *cell);

// As ttt_best_move, but it also writes its best so far, as 2 ints, after `nodes`, unless that is
// 0, or when `stop` says so.
int ttt_best_move_with(const ttt_game *game,
                       int level,
                       double seconds,
                       uint64_t nodes,
                       uint64_t seed,
                       ttt_stop stop,
                       void *data,
                       int *cell);

// Plays so many `games` from here to the end, each move chosen uniformly among the legal ones.
// Returns 0, or TTT_ERR_TIMEOUT if `stop` ends it. More than 1,024 cells give TTT_ERR_LIMIT.
int ttt_playouts(const ttt_game *game,
                 uint64_t games,
                 uint64_t seed,
                 ttt_stop stop,
                 void *data,
                 ttt_tally *tally);

// Makes an engine whose tables grow to at most `megabytes`. It runs no more `threads` than the
// machine has cores. Returns 0.
int ttt_engine_new(int megabytes, int threads, ttt_engine **out);

// Frees an engine, which must not be thinking. NULL is fine.
void ttt_engine_free(ttt_engine *engine);

// Makes an engine forget all that it has found out, as a game with other rules does. Returns 0.
int ttt_engine_clear(ttt_engine *engine);

// Looks for the best move, and writes the result to `report`. Returns 0.
//
// It ends once the result is exact, or with its best so far: within `seconds`, which may be
// INFINITY; after `nodes`, unless that is 0; or when `stop` says so. `seed` chooses among equal
// moves. With one thread and no limit but `nodes`, a new engine always gives the same report.
//
// `progress` is called at each new depth, unless it is NULL. Like `stop` it gets `data`, runs on
// the calling thread, and must return, leaving the game as it is.
//
// An engine that is already thinking gives TTT_ERR_BUSY, and a board of more than 1,024 cells
// TTT_ERR_LIMIT.
int ttt_think(ttt_engine *engine,
              const ttt_game *game,
              double seconds,
              uint64_t nodes,
              uint64_t seed,
              ttt_stop stop,
              ttt_progress progress,
              void *data,
              ttt_report *report);

// As ttt_think, but it writes a report on each of the best `multipv` moves, best first, or on every
// legal move if there are fewer. Returns how many it wrote.
//
// It ends by itself once all are exact. `progress` gets the first of as many reports in a row.
int ttt_candidates(ttt_engine *engine,
                   const ttt_game *game,
                   double seconds,
                   uint64_t nodes,
                   uint64_t seed,
                   ttt_stop stop,
                   ttt_progress progress,
                   void *data,
                   ttt_report *reports,
                   size_t multipv);

// Finds where a game was lost, and lists what each move of ttt_history was worth.
//
// It works from the last move back to `start`, and leaves out a move that was made out of turn.
// `seconds` and `nodes` limit the search of each position, as in ttt_think. When `stop` says so, it
// ends with what it has. `progress` may be NULL. A board of more than 1,024 cells gives
// TTT_ERR_LIMIT.
int ttt_review(const ttt_game *game,
               int start,
               double seconds,
               uint64_t nodes,
               ttt_stop stop,
               ttt_review_progress progress,
               void *data,
               ttt_verdict *verdict,
               ttt_reviewed_move *moves,
               size_t capacity);

// Reads a list of moves such as "h8 i9" or "4453", psq or SGF, from UTF-8 text that ends in NUL.
// Returns 0.
//
// `shape` is NULL, or 2 ints: rows, columns. `k` may be 0, and `flags` may hold a variant and
// TTT_FROM_TOP. They must agree with the record, and give what it does not: a list of cells needs
// them, and digits are Connect Four. `index` is -1, or picks a game, from 0, if there are several.
//
// Bad rules or an illegal move give their usual error, and other damage TTT_ERR_BOARD_FORMAT.
int ttt_from_record(const char *text,
                    const int *shape,
                    int k,
                    int index,
                    uint32_t flags,
                    ttt_game **out);

// Writes why ttt_from_record refuses this record, with the line and the column. For one that it
// reads, the text is empty. `shape` is 2 ints.
int ttt_record_error(const char *text,
                     const int *shape,
                     int k,
                     int index,
                     uint32_t flags,
                     char *buffer,
                     size_t size);

// Writes the history as a record. `flags` is 0 or TTT_FROM_TOP for a list of moves, or else
// TTT_PSQ or TTT_SGF, which hold the rules too.
int ttt_to_record(const ttt_game *game, uint32_t flags, char *buffer, size_t size);

// Reads a saved game, a record or a board from `length` bytes. Their encoding is that of a
// byte-order mark, or else of SGF's CA property, or else UTF-8. Returns 0.
//
// `shape` is NULL, or 2 ints: rows, columns. `k` may be 0, `marks` NULL and `index` -1. `flags` may
// hold a variant, TTT_FROM_TOP, and TTT_O_FIRST or TTT_ANY_TURNS. Each means what it does to
// ttt_from_board_with or ttt_from_record, but a board with a side over 5 needs k. Text that two
// games could have produced is TTT_ERR_BOARD_FORMAT, and so is an option that it cannot use.
int ttt_read(const char *text,
             size_t length,
             const int *shape,
             int k,
             const char *marks,
             int index,
             uint32_t flags,
             ttt_game **out);

// Writes why ttt_read refuses this text, with any option that would settle it. For text that it
// reads, the reason is empty. `shape` is 2 ints.
int ttt_read_error(const char *text,
                   size_t length,
                   const int *shape,
                   int k,
                   const char *marks,
                   int index,
                   uint32_t flags,
                   char *buffer,
                   size_t size);

// Reads each game of SGF, of psq, or of lists of moves, and calls `each` with it and with `data`.
// Returns how many it has read. A damaged game gives its error, after the calls for those before it.
//
// `each` may be NULL, and `shape` is NULL or 2 ints. The other arguments are those of ttt_read.
int ttt_read_records(const char *text,
                     size_t length,
                     const int *shape,
                     int k,
                     uint32_t flags,
                     ttt_record_fn each,
                     void *data);

// Writes why ttt_read_records stops at a damaged game, as ttt_read_error does. `shape` is 2 ints.
int ttt_read_records_error(const char *text,
                           size_t length,
                           const int *shape,
                           int k,
                           uint32_t flags,
                           char *buffer,
                           size_t size);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* TTT_H */
