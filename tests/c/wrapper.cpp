// Every member of ttt.hpp, with good and bad arguments.
#include <climits>
#include <type_traits>

// The header must compile after <windows.h>, which defines `min` and `max` as macros.
#ifdef _WIN32
#include <windows.h>
#else
#include <algorithm>
#include <array>
#include <limits>
#include <memory>
#include <optional>
#include <random>
#include <vector>
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#endif
#include <ttt.hpp>

#include "check.h"

using Cells = std::vector<ttt::Cell>;
using Moves = std::vector<ttt::Move>;

static_assert(std::is_nothrow_move_constructible_v<ttt::Game>);
static_assert(std::is_nothrow_move_assignable_v<ttt::Game>);
static_assert(!std::is_convertible_v<int, ttt::Game>);

static void a_game() {
    ttt::Game game(2, 3, 2, TTT_O_FIRST);
    CHECK(game.rows() == 2 && game.cols() == 3 && game.k() == 2 && game.first() == 2);
    CHECK(game.history().empty() && game.winning_lines().empty() && game.move_many({}) == 0);
    CHECK(game.play(0, 1) == 0 && game.cell(0, 1) == 2 && game.turn() == 1 && game.has_open_line(1));
    CHECK(game.move_many({{0, 0, 1}, {1, 2, 1}}) == 0);
    CHECK((game.legal_moves() == Cells{{0, 2}, {1, 0}, {1, 1}}));
    CHECK(game.move(1, 0, 2) == 2 && game.winner() == 2 && game.is_over() && !game.is_draw());
    CHECK((game.history() == Moves{{0, 1, 2}, {0, 0, 1}, {1, 2, 1}, {1, 0, 2}}));

    const auto lines = game.winning_lines();
    CHECK((lines.size() == 1 && lines[0].start == ttt::Cell{0, 1} && lines[0].end == ttt::Cell{1, 0}));
    CHECK(game.to_board() == "|X|O| |\n|O| |X|" && game.describe() == "Winner O at diagonal[2]");
    CHECK(ttt::Game::from_board(game.to_board(), 2, TTT_ANY_TURNS) == game);
    CHECK((game.ending() == TTT_LINE && game.last_move() == ttt::Move{1, 0, 2} && !ttt::Game(1).last_move()));
    CHECK(game.to_svg().size() < game.to_svg(TTT_NUMBERS).size());
    CHECK(game.to_svg(0, {{{1, 1}, std::string("a\0b", 3)}}).find(">a\xef\xbf\xbd" "b<") != std::string::npos);
    const auto mirrored = ttt::Game::from_board("| |O|X|\n|X| |O|", 2, TTT_ANY_TURNS);
    CHECK(game.key() != mirrored.key() && game.canonical_key() == mirrored.canonical_key());
    CHECK(ttt::Game::from_json(game.to_json()).history() == game.history());
    CHECK((game.undo() == ttt::Move{1, 0, 2}) && ttt_winner(game.get()) == 0);
    game.reset();
    CHECK(game == ttt::Game(2, 3, 2, TTT_O_FIRST) && game != ttt::Game(2, 3, 2));
}

static void ownership() {
    ttt::Game game(3), other(1);
    game.play(1, 1);
    ttt::Game twin = game;
    twin.play(0, 0);
    CHECK(game.cell(0, 0) == 0 && twin.cell(0, 0) == 2);

    const ttt::Game &same = game;
    other = game = same;
    CHECK(other == game && game.cell(1, 1) == 1);

    ttt::Game heir = std::move(game);
    CHECK(heir == other);
    CHECK_THROWS(game.move(0, 0, 1), TTT_ERR_NULL);
    CHECK_THROWS(game.history(), TTT_ERR_NULL);
    CHECK_THROWS(game.describe(), TTT_ERR_NULL);
    CHECK_THROWS(other = game, TTT_ERR_NULL);
    CHECK(other == heir);
    game = std::move(twin);
    CHECK(game.cell(0, 0) == 2);
}

static void refusals() {
    ttt::Game game(3), huge(1000000);
    CHECK_THROWS(game.undo(), TTT_ERR_NO_MOVE);
    for (int extreme : {INT_MIN, -1, INT_MAX}) {
        CHECK_THROWS(ttt::Game{extreme}, extreme < 0 ? TTT_ERR_SIZE : TTT_ERR_LIMIT);
        CHECK_THROWS(ttt::Game(3, 3, extreme), TTT_ERR_K);
        CHECK_THROWS(ttt::Game::from_board("....", extreme), TTT_ERR_K);
        CHECK_THROWS(game.move(0, 0, extreme), TTT_ERR_PLAYER);
        CHECK_THROWS(game.has_open_line(extreme), TTT_ERR_PLAYER);
        CHECK_THROWS(game.play(extreme, 0), TTT_ERR_OUT_OF_BOUNDS);
        CHECK_THROWS(game.cell(0, extreme), TTT_ERR_OUT_OF_BOUNDS);
        CHECK_THROWS(game.move_many({{0, 0, 1}, {extreme, 0, 2}}), TTT_ERR_OUT_OF_BOUNDS);
    }
    CHECK(game == ttt::Game(3));
    CHECK_THROWS(ttt::Game(3, 3, 3, UINT32_MAX), TTT_ERR_FLAGS);
    CHECK_THROWS(ttt::Game::from_board("....", 0, UINT32_MAX), TTT_ERR_FLAGS);
    CHECK_THROWS(ttt::Game::from_board(std::string("X...\0O", 6)), TTT_ERR_BOARD_FORMAT);
    CHECK_THROWS(ttt::Game::from_json("{}"), TTT_ERR_BOARD_FORMAT);
    CHECK_THROWS(ttt::Game::from_json(game.to_json() + '\0'), TTT_ERR_BOARD_FORMAT);
    CHECK_THROWS(huge.to_board(), TTT_ERR_LIMIT);
    CHECK_THROWS(huge.legal_moves(), TTT_ERR_LIMIT);
    try {
        ttt::Game::from_board("XO./.Z./...");
        CHECK(false);
    } catch (const std::exception &error) {
        CHECK(std::string(error.what()) == "line 1, column 6: 'Z' is not a mark; marks can name the three symbols");
    }
}

static void records() {
    ttt::RecordOptions options;
    options.shape = {{3, 4}};
    options.k = 3;
    const auto game = ttt::Game::from_record("a3 d1", options);
    ttt::BoardOptions named;
    named.k = 3;
    named.marks = "#,@,?";
    CHECK(game == ttt::Game::from_board("#???\n????\n???@", named));
    CHECK(game.to_record() == "a3 d1" && game.to_record(TTT_SGF) == "(;FF[4]GM[4]SZ[4:3]RU[k=3 plain];B[aa];W[dc])");
    CHECK(ttt::Game::from_record("(;SZ[15]RU[0])") == ttt::Game::freestyle());
    CHECK_THROWS(ttt::Game::from_record("(;SZ[15])"), TTT_ERR_BOARD_FORMAT);
    CHECK_THROWS(ttt::Game::from_record("a1 a1", options), TTT_ERR_OCCUPIED);

    ttt::ReadOptions three;
    three.k = 3;
    CHECK(ttt::read(game.to_json()) == game && ttt::read(game.to_board(), three) == game);
    CHECK_THROWS(ttt::read("a3 d1"), TTT_ERR_BOARD_FORMAT);
    std::vector<ttt::Record> kept;
    const auto keep = [&](ttt::Record record) { kept.push_back(std::move(record)); };
    CHECK_THROWS(ttt::read_records("[White \"b\"]\n44\n[White \"c\"]\n48", keep), TTT_ERR_OUT_OF_BOUNDS);
    CHECK(kept.size() == 1 && kept[0].white == "b" && kept[0].black.empty() && kept[0].game.cell(4, 3) == 2);
    CHECK_THROWS(ttt::read_records("44", [](const ttt::Record &) { throw ttt::Error(TTT_ERR_BUSY); }), TTT_ERR_BUSY);
}

static void search() {
    const auto game = ttt::Game::from_board("X../.../...");
    const ttt::Solution solution = game.solve();
    CHECK((solution.value == 0 && solution.move == ttt::Cell{1, 1} && game.best_move() == solution.move));
    CHECK((ttt::Game::from_board("XX./.O./...").best_move(TTT_EASY, 0, 7) == ttt::Cell{0, 2}));
    CHECK_THROWS(ttt::Game(15, 15, 6).solve(0.01), TTT_ERR_TIMEOUT);
    const auto moves = game.analyze();
    CHECK(moves.size() == 8 && moves[0].value == -1 && moves[0].plies == 6 && solution.nodes > 0);
    CHECK(moves[3].move == solution.move && moves[3].value == 0 && !moves[3].plies);
    const ttt::Tally tally = game.playouts(1000, 1);
    CHECK(tally.x_wins + tally.o_wins + tally.draws == 1000 && tally.x_wins > tally.o_wins);

    const ttt::Game open(15, 15, 6);
    const double forever = std::numeric_limits<double>::infinity();
    const auto throws = [] { return ttt::Game(0).is_over(); };
    CHECK_THROWS(open.solve(forever, 100), TTT_ERR_TIMEOUT);
    CHECK_THROWS(open.analyze(forever, 100), TTT_ERR_TIMEOUT);
    CHECK(open.best_move(TTT_HARD, forever, 7, 500) == open.best_move(TTT_HARD, forever, 7, 500));
    CHECK_THROWS(open.solve(forever, 0, throws), TTT_ERR_SIZE);
    CHECK_THROWS(open.analyze(forever, 0, throws), TTT_ERR_SIZE);
    CHECK_THROWS(open.best_move(TTT_HARD, forever, 0, 0, throws), TTT_ERR_SIZE);
    CHECK_THROWS(open.playouts(UINT64_MAX, 0, [] { return true; }), TTT_ERR_TIMEOUT);
    CHECK_THROWS(game.solve(-1), TTT_ERR_SECONDS);
    CHECK_THROWS(game.best_move(INT_MIN), TTT_ERR_LEVEL);
}

static void analysis() {
    ttt::Engine engine(1);
    ttt::Game game = ttt::Game::from_board("XO./.../...");
    std::size_t shown = 0;
    const auto never = [] { return false; };
    const auto all = engine.candidates(game, SIZE_MAX, {60}, never, [&](const auto &so_far) { shown = so_far.size(); });
    CHECK(shown == 7 && all.size() == 7 && all[2].plies == 5 && all[3].value == 0 && !all[3].plies);
    CHECK_THROWS(engine.candidates(game, 0), TTT_ERR_RANGE);
    CHECK_THROWS(engine.candidates(ttt::Game::from_board("XXX/OO./..."), 2), TTT_ERR_GAME_OVER);
    CHECK_THROWS(engine.candidates(ttt::Game(1000000), SIZE_MAX), TTT_ERR_LIMIT);
    const auto wins = game.winning_moves(5);
    CHECK((wins.size() == 3 && wins[0].move == ttt::Cell{1, 0} && wins[0].plies == 5 && game.winning_moves(3).empty()));

    game.reset();
    game.move_many({{1, 1, 1}, {0, 1, 2}, {0, 0, 1}});
    int done = 0;
    const ttt::Review review = game.review(60, 0, 1, never, [&](int moves) { done = moves; });
    CHECK(done == 2 && review.loser == 2 && review.losing_move == 1 && review.is_proved);
    const ttt::ReviewedMove &lost = review.moves[1];
    CHECK((lost.move == ttt::Move{0, 1, 2} && lost.better == lost.line[0] && lost.value == 0 && lost.score_after == -1));
    CHECK(!review.moves[0].score && review.moves[0].line.empty() && !review.moves[2].better);
    CHECK_THROWS(game.review(60, 0, 0, never, [](int) { ttt::Game(0); }), TTT_ERR_SIZE);
}

static void engine() {
    ttt::Engine engine(8);
    const ttt::Report won = engine.think(ttt::Game::from_board("XO./.../..."));
    CHECK(won.value == 1 && won.plies == 5 && won.line.size() == 5 && won.line[0] == won.move);
    engine.clear();

    const auto game = ttt::Game::renju();
    const ttt::Limits none{std::numeric_limits<double>::infinity()};
    int depth = 0;
    // A callable need not be one that can be copied.
    auto is_deep = [&depth, most = std::make_unique<int>(4)] { return depth >= *most; };
    const auto open = engine.think(game, none, is_deep, [&](const ttt::Report &r) { depth = r.depth; });
    CHECK(open.depth == depth && depth >= 4 && !open.value && !open.plies);
    CHECK_THROWS(engine.think(game, none, [&] { return engine.clear(), false; }), TTT_ERR_BUSY);
    CHECK_THROWS(engine.think(game, none, +[] { return false; }, [](auto) { ttt::Game(0); }), TTT_ERR_SIZE);
    CHECK_THROWS(ttt::Engine(0), TTT_ERR_MEGABYTES);
}

static void variants() {
    auto game = ttt::Game::connect_four();
    CHECK(game.variant() == TTT_GRAVITY && game.drop(3) == 0 && game.cell(5, 3) == 1 && game.can_win(2));
    CHECK(game.play_action(3) == 0 && game.cell(4, 3) == 2);
    CHECK_THROWS(game.play(0, 0), TTT_ERR_FLOATING);
    CHECK(game.cell_name(5, 3, TTT_FROM_BOTTOM) == "d1" && (game.parse_cell("d1") == ttt::Cell{5, 3}));
    CHECK_THROWS(game.parse_cell(std::string("d6\0x", 4)), TTT_ERR_CELL_NAME);
    for (auto five : {ttt::Game::gomoku(), ttt::Game::renju()}) {
        five.move_many({{0, 0, 1}, {0, 1, 1}, {0, 2, 1}, {0, 4, 1}, {0, 5, 1}});
        const bool is_renju = five.variant() == TTT_RENJU;
        CHECK((five.forbidden_moves() == (is_renju ? Cells{{0, 3}} : Cells{})));
        CHECK(five.foul(0, 3) == (is_renju ? TTT_OVERLINE : 0) && five.counts_from_bottom());
        CHECK(five.move(0, 3, 1) == (is_renju ? 2 : 0));
    }
}

int main() {
    variants();
    CHECK(std::string(ttt::version()) == ttt_version());
    records();
    search();
    engine();
    analysis();
    a_game();
    ownership();
    refusals();
}
