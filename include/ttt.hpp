// ttt for C++17: ttt.h with ownership and exceptions.
//
// A method does what the C function of its name does, and ttt.h describes each one. Where that
// function returns an error, the method throws ttt::Error and has changed nothing.

#ifndef TTT_HPP
#define TTT_HPP

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <limits>
#include <memory>
#include <optional>
#include <random>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "ttt.h"

namespace ttt {

class Error : public std::runtime_error {
public:
    explicit Error(int code) : Error(code, ttt_strerror(code)) {}
    Error(int code, const std::string &what) : std::runtime_error(what), code_(code) {}

    // One of the TTT_ERR_* numbers.
    int code() const noexcept { return code_; }

private:
    int code_;
};

struct Cell {
    int row, col;

    friend bool operator==(Cell a, Cell b) { return a.row == b.row && a.col == b.col; }
    friend bool operator!=(Cell a, Cell b) { return !(a == b); }
};

struct Move {
    int row, col, player;

    friend bool operator==(Move a, Move b) {
        return a.row == b.row && a.col == b.col && a.player == b.player;
    }
    friend bool operator!=(Move a, Move b) { return !(a == b); }
};

// A whole run of marks, from its top or left end.
struct Line {
    Cell start, end;
};

struct Solution {
    int value;  // 1, 0 or -1, for the side to move.
    Cell move;
    std::uint64_t nodes = 0;
};

// As ttt_evaluation.
struct Evaluation {
    Cell move;
    int value;
    std::optional<int> plies;  // A draw has none.
};

using Tally = ttt_tally;

// As ttt_reviewed_move. What is not known is empty.
struct ReviewedMove {
    Move move;
    std::vector<Cell> line{};  // From the best move on.
    std::optional<Cell> better{};
    std::optional<double> score{}, score_after{};
    std::optional<int> value{}, value_after{};
};

// As ttt_verdict, with the moves.
struct Review {
    std::vector<ReviewedMove> moves;
    int loser;
    std::optional<int> losing_move;
    bool is_proved;
};

// A text to show on a cell.
struct Note {
    Cell cell;
    std::string text;
};

// A board's rows and columns, if they are known.
using Shape = std::optional<std::array<int, 2>>;

// The arguments of ttt_from_board_with.
struct BoardOptions {
    Shape shape{};
    int k = 0;
    std::string marks{};
    std::uint32_t flags = 0;
};

// The arguments of ttt_from_record.
struct RecordOptions {
    Shape shape{};
    int k = 0;
    int index = -1;
    std::uint32_t flags = 0;
};

// The arguments of ttt_read.
struct ReadOptions {
    Shape shape{};
    int k = 0;
    std::string marks{};
    int index = -1;
    std::uint32_t flags = 0;
};

// The arguments of ttt_read_records.
struct CollectionOptions {
    Shape shape{};
    int k = 0;
    std::uint32_t flags = 0;
};

inline const char *version() noexcept { return ttt_version(); }

namespace detail {

inline constexpr double forever = std::numeric_limits<double>::infinity();

inline int check(int result) { return result < 0 ? throw Error(result) : result; }

template <class Value>
std::optional<Value> only_if(bool is_known, Value value) {
    return is_known ? std::optional(value) : std::nullopt;
}

template <class Found>
std::vector<Cell> line_of(const Found &found) {
    std::vector<Cell> line;
    for (int i = 0; i < found.line_length; i++) line.push_back({found.line[i][0], found.line[i][1]});
    return line;
}

struct Nothing {
    template <class... Arguments>
    bool operator()(const Arguments &...) const { return false; }
};

// The `data` of a C function that calls back. An exception must not pass through C, so it is kept
// here, ends the call, and is rethrown after it.
template <class Stop, class Each = Nothing>
struct Callbacks {
    Stop &stop;
    Each *each = nullptr;
    std::exception_ptr error{};

    // Runs `code(*this)`, whose result says whether C should stop.
    template <class Code>
    static int run(void *data, Code code) noexcept {
        auto &self = *static_cast<Callbacks *>(data);
        try {
            return self.error || code(self);
        } catch (...) {
            self.error = std::current_exception();
            return 1;
        }
    }
    static int call_stop(void *data) {
        return run(data, [](Callbacks &self) -> decltype(auto) { return self.stop(); });
    }
    template <class Value>
    static void call_each(Value value, void *data) {
        run(data, [&](Callbacks &self) {
            (*self.each)(value);
            return false;
        });
    }
    int finish(int result) const {
        if (error) std::rethrow_exception(error);
        return result;
    }
};

}  // namespace detail

// A copy is independent. A game that was moved from throws TTT_ERR_NULL until it is assigned to.
class Game {
public:
    explicit Game(int n) : Game(n, n, n) {}
    Game(int rows, int cols, int k, std::uint32_t flags = 0)
        : game_(make(ttt_new_with, rows, cols, k, flags)) {}

    static Game connect_four() { return Game(6, 7, 4, TTT_GRAVITY); }
    static Game freestyle() { return Game(15, 15, 5); }
    static Game gomoku() { return Game(15, 15, 5, TTT_EXACT); }
    static Game renju() { return Game(15, 15, 5, TTT_RENJU); }

    Game(const Game &other) : game_(make(ttt_copy, other.get())) {}
    Game(Game &&) noexcept = default;
    Game &operator=(const Game &other) { return *this = Game(other); }
    Game &operator=(Game &&) noexcept = default;

    // The error's what() says why the board is refused, as ttt_board_error does.
    static Game from_board(const std::string &board, int k = 0, std::uint32_t flags = 0) {
        return parse(ttt_from_board, ttt_board_error, board, k, flags);
    }
    static Game from_board(const std::string &board, const BoardOptions &options) {
        const char *marks = options.marks.empty() ? nullptr : options.marks.c_str();
        return parse(ttt_from_board_with, ttt_board_error_with, board, ints(options.shape),
                     options.k, marks, options.flags);
    }
    // Here what() is the text of ttt_record_error.
    static Game from_record(const std::string &record, const RecordOptions &options = {}) {
        return parse(ttt_from_record, ttt_record_error, record, ints(options.shape), options.k,
                     options.index, options.flags);
    }
    // Here what() is the text of ttt_json_error.
    static Game from_json(const std::string &saved) {
        return parse(ttt_from_json, ttt_json_error, saved);
    }

    // These return the winner, or 0.
    int move(int row, int col, int player) { return check(ttt_move(get(), row, col, player)); }
    int play(int row, int col) { return check(ttt_play(get(), row, col)); }
    int drop(int col) { return check(ttt_drop(get(), col)); }
    int play_action(int action) { return check(ttt_play_action(get(), action)); }
    int move_many(const std::vector<Move> &moves) {
        const auto *ints = reinterpret_cast<const int *>(moves.data());
        return check(ttt_move_many(get(), ints, moves.size()));
    }

    Move undo() {
        int last[3];
        check(ttt_undo(get(), last));
        return {last[0], last[1], last[2]};
    }
    void reset() { check(ttt_reset(get())); }

    int rows() const { return check(ttt_rows(get())); }
    int cols() const { return check(ttt_cols(get())); }
    int k() const { return check(ttt_k(get())); }
    std::uint32_t variant() const { return static_cast<std::uint32_t>(check(ttt_variant(get()))); }
    int first() const { return check(ttt_first(get())); }
    int turn() const { return check(ttt_turn(get())); }
    int winner() const { return check(ttt_winner(get())); }
    bool is_over() const { return check(ttt_is_over(get())); }
    bool is_draw() const { return check(ttt_is_draw(get())); }
    int ending() const { return check(ttt_ending(get())); }
    int foul(int row, int col) const { return check(ttt_foul(get(), row, col)); }
    int cell(int row, int col) const { return check(ttt_cell(get(), row, col)); }
    bool has_open_line(int player) const { return check(ttt_has_open_line(get(), player)); }
    bool can_win(int player) const { return check(ttt_can_win(get(), player)); }

    std::optional<Move> last_move() const {
        int last[3];
        if (!check(ttt_last_move(get(), last))) return std::nullopt;
        return Move{last[0], last[1], last[2]};
    }
    std::vector<Move> history() const { return list<Move, 3>(ttt_history); }
    std::vector<Cell> legal_moves() const { return list<Cell, 2>(ttt_legal_moves); }
    std::vector<Cell> forbidden_moves() const { return list<Cell, 2>(ttt_forbidden_moves); }
    std::vector<Line> winning_lines() const { return list<Line, 4>(ttt_winning_lines); }

    // These are bytes, in a string so that a map can take them.
    std::string key() const { return bytes(ttt_key); }
    std::string canonical_key() const { return bytes(ttt_canonical_key); }

    std::string describe() const { return text(ttt_describe, get()); }
    std::string to_board() const { return text(ttt_to_board, get()); }
    std::string to_json() const { return text(ttt_to_json, get()); }
    std::string to_record(std::uint32_t flags = 0) const { return text(ttt_to_record, get(), flags); }
    std::string to_svg(std::uint32_t flags = 0, const std::vector<Note> &notes = {}) const {
        std::vector<Note> texts = notes;
        std::vector<ttt_note> given;
        for (auto &[cell, words] : texts) {
            // C would stop at a NUL. The picture shows any control character as U+FFFD.
            std::replace(words.begin(), words.end(), '\0', '\1');
            given.push_back({{cell.row, cell.col}, words.c_str()});
        }
        return text(ttt_to_svg, get(), flags, given.data(), given.size());
    }

    bool counts_from_bottom() const { return check(ttt_counts_from_bottom(get())); }
    std::string cell_name(int row, int col, std::uint32_t flags = 0) const {
        return text(ttt_cell_name, get(), row, col, flags);
    }
    Cell parse_cell(const std::string &name, std::uint32_t flags = 0) const {
        if (name.find('\0') != std::string::npos) throw Error(TTT_ERR_CELL_NAME);
        int cell[2];
        check(ttt_parse_cell(get(), name.c_str(), flags, cell));
        return {cell[0], cell[1]};
    }

    // In each search, 0 nodes are no limit, and `stop()` is any callable. An exception from it ends
    // the search, and is rethrown from here.
    template <class Stop = detail::Nothing>
    Solution solve(double seconds = detail::forever, std::uint64_t nodes = 0, Stop &&stop = {}) const {
        detail::Callbacks<Stop> calls{stop};
        ttt_solution found;
        check(calls.finish(ttt_solve_with(get(), seconds, nodes, calls.call_stop, &calls, &found)));
        return {found.value, {found.cell[0], found.cell[1]}, found.nodes};
    }
    template <class Stop = detail::Nothing>
    std::vector<Evaluation> analyze(double seconds = detail::forever, std::uint64_t nodes = 0,
                                    Stop &&stop = {}) const {
        return evaluations(ttt_analyze, stop, seconds, nodes);
    }
    template <class Stop = detail::Nothing>
    std::vector<Evaluation> winning_moves(int plies, double seconds = detail::forever,
                                          std::uint64_t nodes = 0, Stop &&stop = {}) const {
        return evaluations(ttt_winning_moves, stop, plies, seconds, nodes);
    }
    // `progress(int)` gets the number of moves that are done.
    template <class Stop = detail::Nothing, class Progress = detail::Nothing>
    Review review(double seconds = 0.5, std::uint64_t nodes = 0, int start = 0, Stop &&stop = {},
                  Progress &&progress = {}) const {
        detail::Callbacks<Stop, std::remove_reference_t<Progress>> calls{stop, &progress};
        const std::vector<Move> played = history();
        // C refuses a larger board, whose history may be far longer.
        std::vector<ttt_reviewed_move> found(std::min<std::size_t>(played.size(), 1024));
        ttt_verdict verdict;
        check(calls.finish(ttt_review(get(), start, seconds, nodes, calls.call_stop,
                                      decltype(calls)::call_each, &calls, &verdict, found.data(),
                                      found.size())));
        using detail::only_if;
        std::vector<ReviewedMove> moves;
        for (const auto &each : found) {
            const bool is_reviewed = each.line_length > 0;
            moves.push_back({played[moves.size()], detail::line_of(each),
                             only_if(each.has_better, Cell{each.line[0][0], each.line[0][1]}),
                             only_if(is_reviewed, each.before.score),
                             only_if(is_reviewed, each.after.score),
                             only_if(each.before.is_proved, each.before.value),
                             only_if(each.after.is_proved, each.after.value)});
        }
        return {std::move(moves), verdict.loser,
                only_if(verdict.losing_move >= 0, verdict.losing_move), verdict.is_proved != 0};
    }
    template <class Stop = detail::Nothing>
    Cell best_move(int level = TTT_HARD, double seconds = 1,
                   std::uint64_t seed = std::random_device()(), std::uint64_t nodes = 0,
                   Stop &&stop = {}) const {
        detail::Callbacks<Stop> calls{stop};
        int cell[2];
        check(calls.finish(
            ttt_best_move_with(get(), level, seconds, nodes, seed, calls.call_stop, &calls, cell)));
        return {cell[0], cell[1]};
    }
    template <class Stop = detail::Nothing>
    Tally playouts(std::uint64_t games, std::uint64_t seed = std::random_device()(),
                   Stop &&stop = {}) const {
        detail::Callbacks<Stop> calls{stop};
        Tally tally;
        check(calls.finish(ttt_playouts(get(), games, seed, calls.call_stop, &calls, &tally)));
        return tally;
    }

    friend bool operator==(const Game &a, const Game &b) {
        return check(ttt_equal(a.get(), b.get()));
    }
    friend bool operator!=(const Game &a, const Game &b) { return !(a == b); }

    // The handle for C functions. This object still owns it.
    ttt_game *get() noexcept { return game_.get(); }
    const ttt_game *get() const noexcept { return game_.get(); }

private:
    struct Free {
        void operator()(ttt_game *game) const noexcept { ttt_free(game); }
    };
    using Handle = std::unique_ptr<ttt_game, Free>;

    explicit Game(Handle game) : game_(std::move(game)) {}

    friend Game read(const std::string &, const ReadOptions &);
    template <class Each>
    friend void read_records(const std::string &, Each &&, const CollectionOptions &);

    static int check(int result) { return detail::check(result); }
    static const int *ints(const Shape &shape) { return shape ? shape->data() : nullptr; }

    template <class Function, class... Arguments>
    static Handle make(Function function, Arguments... arguments) {
        ttt_game *game = nullptr;
        check(function(arguments..., &game));
        return Handle(game);
    }

    template <class Function, class... Arguments>
    static std::string text(Function function, Arguments... arguments) {
        std::string text(static_cast<std::size_t>(check(function(arguments..., nullptr, 0))), '\0');
        check(function(arguments..., text.data(), text.size() + 1));
        return text;
    }

    template <class Reader, class Explainer, class... Arguments>
    static Game parse(Reader reader, Explainer explainer, const std::string &source,
                      Arguments... arguments) {
        if (source.find('\0') != std::string::npos) {  // C would read only what comes before it.
            throw Error(TTT_ERR_BOARD_FORMAT, "the text holds a NUL byte");
        }
        return explained(reader, explainer, source.c_str(), arguments...);
    }

    template <class Reader, class Explainer, class... Arguments>
    static Game explained(Reader reader, Explainer explainer, Arguments... arguments) {
        ttt_game *game = nullptr;
        explain(reader(arguments..., &game), explainer, arguments...);
        return Game(Handle(game));
    }

    // As check, with the reason that `explainer` writes.
    template <class Explainer, class... Arguments>
    static void explain(int result, Explainer explainer, Arguments... arguments) {
        if (result == TTT_ERR_MEMORY) throw Error(result);
        if (result < 0) throw Error(result, text(explainer, arguments...));
    }

    template <class Item, std::size_t Ints, class Function>
    std::vector<Item> list(Function function) const {
        static_assert(sizeof(Item) == Ints * sizeof(int), "C writes an item as a run of ints");
        std::vector<Item> items(static_cast<std::size_t>(check(function(get(), nullptr, 0))));
        check(function(get(), reinterpret_cast<int *>(items.data()), items.size()));
        return items;
    }

    template <class Function>
    std::string bytes(Function function) const {
        std::string key(static_cast<std::size_t>(check(function(get(), nullptr, 0))), '\0');
        check(function(get(), reinterpret_cast<std::uint8_t *>(key.data()), key.size()));
        return key;
    }

    template <class Function, class Stop, class... Arguments>
    std::vector<Evaluation> evaluations(Function function, Stop &stop, Arguments... arguments) const {
        detail::Callbacks<Stop> calls{stop};
        std::vector<ttt_evaluation> found(legal_moves().size());
        found.resize(static_cast<std::size_t>(check(calls.finish(
            function(get(), arguments..., calls.call_stop, &calls, found.data(), found.size())))));
        std::vector<Evaluation> moves;
        for (const auto &[cell, value, plies] : found) {
            moves.push_back({{cell[0], cell[1]}, value, detail::only_if(plies, plies)});
        }
        return moves;
    }

    Handle game_;
};

// A saved game, a record or a board. An error's what() is the text of ttt_read_error.
inline Game read(const std::string &data, const ReadOptions &options = {}) {
    const char *marks = options.marks.empty() ? nullptr : options.marks.c_str();
    return Game::explained(ttt_read, ttt_read_error, data.data(), data.size(),
                           Game::ints(options.shape), options.k, marks, options.index, options.flags);
}

// As ttt_record. A text that is not certain is empty.
struct Record {
    Game game;
    int setup;
    std::string black, white, result, date, event;
};

// Calls `each(Record)` for every game. A damaged one throws, after the calls for those before it.
template <class Each>
void read_records(const std::string &data, Each &&each, const CollectionOptions &options) {
    detail::Nothing never;
    detail::Callbacks<detail::Nothing, std::remove_reference_t<Each>> calls{never, &each};
    const auto call = [](const ttt_record *found, void *state) {
        return decltype(calls)::run(state, [&](auto &given) {
            const auto text = [](const char *field) { return field ? field : ""; };
            (*given.each)(Record{Game(Game::make(ttt_copy, found->game)), found->setup,
                                 text(found->black), text(found->white), text(found->result),
                                 text(found->date), text(found->event)});
            return false;
        });
    };
    const int *shape = Game::ints(options.shape);
    const int result = calls.finish(
        ttt_read_records(data.data(), data.size(), shape, options.k, options.flags, call, &calls));
    Game::explain(result, ttt_read_records_error, data.data(), data.size(), shape, options.k,
                  options.flags);
}

template <class Each>
void read_records(const std::string &data, Each &&each) {
    read_records(data, each, {});
}

// The limits and the seed of Engine::think.
struct Limits {
    double seconds = 1;       // May be infinity.
    std::uint64_t nodes = 0;  // 0 is no limit.
    std::uint64_t seed = std::random_device()();
};

// As ttt_report.
struct Report {
    Cell move;
    std::vector<Cell> line;
    double score;
    std::optional<int> value;  // Only with a proof.
    std::optional<int> plies;  // Only with a proved win or loss.
    int depth;
    std::uint64_t nodes;
};

// An engine can be moved, but not copied.
class Engine {
public:
    explicit Engine(int megabytes = 64, int threads = 1) {
        ttt_engine *engine = nullptr;
        detail::check(ttt_engine_new(megabytes, threads, &engine));
        engine_.reset(engine);
    }

    // `stop()` and `progress(const Report &)` are any callables. An exception from either ends the
    // search, and is rethrown from here.
    template <class Stop = detail::Nothing, class Progress = detail::Nothing>
    Report think(const Game &game, const Limits &limits = {}, Stop &&stop = {},
                 Progress &&progress = {}) {
        const auto first = [&](const std::vector<Report> &so_far) { progress(so_far[0]); };
        return candidates(game, 1, limits, stop, first)[0];
    }

    // Here `progress` gets a `const std::vector<Report> &`.
    template <class Stop = detail::Nothing, class Progress = detail::Nothing>
    std::vector<Report> candidates(const Game &game, std::size_t multipv, const Limits &limits = {},
                                   Stop &&stop = {}, Progress &&progress = {}) {
        // C refuses a game with no legal moves, or with more than 1,024.
        const auto legal = static_cast<std::size_t>(detail::check(ttt_legal_moves(game.get(), nullptr, 0)));
        // The parentheses keep the `min` macro of <windows.h> from expanding.
        std::vector<ttt_report> found((std::min)(multipv, std::clamp<std::size_t>(legal, 1, 1024)));
        auto each = [&](const ttt_report *so_far) { progress(convert(so_far, found.size())); };
        detail::Callbacks<Stop, decltype(each)> calls{stop, &each};
        detail::check(calls.finish(ttt_candidates(get(), game.get(), limits.seconds, limits.nodes,
                                                  limits.seed, calls.call_stop,
                                                  decltype(calls)::call_each, &calls, found.data(),
                                                  found.size())));
        return convert(found.data(), found.size());
    }

    void clear() { detail::check(ttt_engine_clear(get())); }

    // The handle for C functions. This object still owns it.
    ttt_engine *get() noexcept { return engine_.get(); }

private:
    struct Free {
        void operator()(ttt_engine *engine) const noexcept { ttt_engine_free(engine); }
    };

    static std::vector<Report> convert(const ttt_report *found, std::size_t count) {
        std::vector<Report> reports;
        for (; reports.size() < count; found++) {
            reports.push_back({{found->cell[0], found->cell[1]}, detail::line_of(*found), found->score,
                               detail::only_if(found->is_proved, found->value),
                               detail::only_if(found->plies, found->plies), found->depth, found->nodes});
        }
        return reports;
    }

    std::unique_ptr<ttt_engine, Free> engine_;
};

}  // namespace ttt

#endif  // TTT_HPP
