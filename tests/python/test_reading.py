"""`read` and `read_records`: which form a text is in, and several games in one."""

import pickle
import random
from contextlib import suppress

import pytest

import ttt
from ttt import BoardFormatError, Rules, TicTacToe, TicTacToeError

SAVED = TicTacToe(3).to_json()
RULES = [
    *(ttt.FREESTYLE, ttt.GOMOKU, ttt.RENJU, ttt.CONNECT_FOUR),
    *(Rules(2), Rules(3), Rules(4), Rules(6, cols=7, k=4), Rules(15, k=6), Rules(4, cols=26, k=3)),
    *(
        Rules(9, k=4, variant="exact"),
        Rules(2, variant="gravity"),
        Rules(11, k=5, variant="gravity"),
    ),
]


def refusal(data, **options):
    with pytest.raises(TicTacToeError) as caught:
        ttt.read(data, **options)
    return caught.value


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_what_is_written_reads_back_and_never_as_another_game(rules):
    rng = random.Random(1)
    for _ in range(100):
        game = TicTacToe(rules)
        for _ in range(rng.choice([rng.randrange(5), rng.randrange(150)])):
            if not game.is_over:
                game.play(*rng.choice(game.legal_moves()))
        whole = rules, game.history
        for text in game.to_json(), game.to_record("sgf"), game.to_record("psq"):
            for twin in ttt.read(text), ttt.read(text, rules=rules):
                assert (twin.rules, twin.history) == whole, text
        assert ttt.read(game.to_record(), rules=rules).history == game.history
        assert ttt.read(str(game), rules=rules).board == game.board
        with suppress(BoardFormatError):
            twin = ttt.read(game.to_record())
            assert (twin.rules, twin.history) == whole, game.to_record()


@pytest.mark.parametrize(
    ("text", "options", "rules", "moves"),
    [
        ("4453\n", {}, "6x7 k=4 gravity", 4),
        ("4\n4\n5\n", {}, "6x7 k=4 gravity", 3),
        ("1212", {"rules": ttt.CONNECT_FOUR}, "6x7 k=4 gravity", 4),
        ("121122211", {"rules": Rules(3)}, "3x3 k=3", 9),
        ("1200", {"first": 1}, "2x2 k=2", 2),
        ("X23456789", {}, "3x3 k=3", 1),
        ("x2 o4", {"rules": Rules(26, k=5)}, "26x26 k=5", 2),
        ("{{1, 0}, {0, 0}}", {}, "2x2 k=2", 1),
        ("O.../..../..../....", {"first": 2}, "4x4 k=4", 1),
        ("......\n" * 6, {"k": 4}, "6x6 k=4", 0),
        ("(;SZ[3]C[\nX..\n...\n...\n];B[bb];W[aa])", {}, "3x3 k=3", 2),
        ("(;SZ[3];W[aa])", {}, "3x3 k=3", 1),
        ("Piskvorky 20x20, 1:1, 0\n1,1,0\n2,2,0\n1,2,0", {"k": 4}, "20x20 k=4", 3),
        (f"```json\n{SAVED}\n```", {"k": 3}, "3x3 k=3", 0),
    ],
)
def test_what_a_text_is(text, options, rules, moves):
    game = ttt.read(text, **options)
    assert (str(game.rules), len(game.history)) == (rules, moves)


@pytest.mark.parametrize(
    ("text", "options", "option", "place"),
    [
        ("h8 i9", {}, "rules", (1, 1)),
        ("h8 i9", {"k": 5}, "rules", (1, 1)),
        ("1212", {}, "rules", None),
        ("1221", {"k": 3}, "rules", (1, 1)),
        ("x2 o4", {}, "rules", None),
        ("......\n" * 6, {}, "k", None),
        ("X..\n...", {}, "k", (1, 1)),
        ("X..\n.Q.\n...", {}, "marks", (2, 2)),
        ("O../.../...", {}, "first", None),
        ("\nh8 i9\ng7 f6", {"rules": ttt.GOMOKU}, "index", (2, 1)),
        ("h8 i9 h8", {"rules": ttt.GOMOKU}, None, (1, 7)),
    ],
)
def test_a_refusal_has_its_place_and_the_option_that_would_settle_it(text, options, option, place):
    error = pickle.loads(pickle.dumps(refusal(text, **options)))
    assert (error.option, error.place) == (option, place)
    advice = str(error).removeprefix(error.reason)
    assert f" {option} " in f"{advice} " if option else not advice


@pytest.mark.parametrize(
    ("text", "option", "value"),
    [
        ("X../.../...", "index", 0),
        ("X../.../...", "from_bottom", False),
        ("4453", "marks", "XO."),
        ("4453", "first", 2),
        ("(;SZ[3])", "from_bottom", False),
        (SAVED, "index", 0),
        (SAVED, "marks", "XO."),
    ],
)
def test_an_option_that_the_text_cannot_use(text, option, value):
    error = refusal(text, **{option: value})
    assert (error.option, str(error).partition(":")[0]) == (option, f"cannot use {option}")


def test_rules_that_contradict_the_text():
    assert "is for 3x3, but the rules are for 4x4" in str(refusal(SAVED, rules=Rules(4)))
    assert "is for 3 in a row" in str(refusal(SAVED, k=2))
    assert "k is 2, but" in str(refusal(SAVED, k=2, rules=Rules(3)))


def test_what_is_not_text():
    assert "byte-order mark" in str(refusal("4453".encode("utf-16-le")))
    with pytest.raises(TypeError, match="str or bytes, not list"):
        ttt.read(["X.", ".."])
    for read in ttt.read, ttt.read_records:
        with pytest.raises(ttt.LimitError):
            read(b" " * ((128 << 20) + 1))


@pytest.mark.parametrize(
    ("text", "lengths"),
    [
        ("", []),
        ("h8 i9\r\n\r\ng7\r\nf6 e5 d4 0-1", [2, 1, 3]),
        ("h8\ni9\ng7\n1-0", [3]),
        ("h8\ni9\n\ng7", [2, 1]),
        ("1. h8 i9\n2. g7\nf6\n1. h8", [4, 1]),
        ('[Black "a"]\n\n[Black "b"] [White "c"]\n\nh8 i9\ng7\n[White "d"]\nh8', [0, 3, 1]),
        ("Piskvorky 15x15, 0:0, 0\n8,8,0\n-1\nPiskvorky 15x15, 0:0, 0\n", [1, 0]),
        ("(;B[aa](;W[bb])(;W[cc];B[dd]))\n\n(;)", [2, 0]),
        ("---\n(;B[aa];)\n---\n(;)\n\ufeff(;5A[gg]B2[aa];B[aa];W[bb])\n---\n", [1, 0, 2]),
    ],
)
def test_where_a_game_ends(text, lengths):
    games = [record.game for record in ttt.read_records(text, rules=ttt.GOMOKU)]
    assert [len(game.history) for game in games] == lengths
    for index, game in enumerate(games):
        assert ttt.read(text, rules=ttt.GOMOKU, index=index) == game


@pytest.mark.parametrize(
    ("properties", "info"),
    [
        (r"PB[a\]b]PW[ c ]RE[B+5]", {"black": "a]b", "white": "c", "result": "1-0"}),
        ("RE[W+]DT[2001-02-03]EV[Open]", {"result": "0-1", "date": "2001-02-03", "event": "Open"}),
        ("RE[Draw]PB[]PW[?]", {"result": "1/2-1/2"}),
        ("RE[Void]", {}),
        ("RE[B+Draw]", {"result": "1/2-1/2"}),
        ("RE[W+0]", {"result": "1/2-1/2"}),
        ("RE[W+Time]", {"result": "0-1"}),
        ("RE[B+Void]", {}),
        ("RE[+R]", {}),
        ("PB[a\\\nb\\\r\nc\\\n\rd]PW[a\r\nb\tc\\\td]", {"black": "abcd", "white": "a b c d"}),
    ],
)
def test_what_sgf_says_of_a_game(properties, info):
    [record] = ttt.read_records(f"(;SZ[3]AB[aa]{properties};W[bb])")
    assert (record.info, record.setup, len(record.game.history)) == (info, 1, 2)


@pytest.mark.parametrize(
    ("moves", "black", "result"),
    [
        ("g7", "first", "1-0"),
        ("white 3. -- g7", "first", "1-0"),
        ("black 3. g7", "second", "0-1"),
        ("black", "second", "0-1"),
        ("g7 3. -- f6 4. white e5", "second", None),
        ("g7 3. -- f6 4. black e5", "first", "1-0"),
        ("g7 3. -- f6 4. white -- 5. e5", "second", "0-1"),
    ],
)
def test_tags_name_seats_and_info_follows_the_swap(moves, black, result):
    tags = '[Black "first"]\n[White "second"]\n[Result "1-0"]\n[Date "????.??.??"]\n'
    [record] = ttt.read_records(f"{tags}\n1. h8 i9 2. j10 {moves} 1-0", rules=ttt.GOMOKU)
    white = {"first": "second", "second": "first"}[black]
    # With no result, the second seat has placed a stone of the colour that it did not choose.
    assert record.info == ({"black": black, "white": white, "result": result} if result else {})


def test_a_tag_gives_the_size():
    error = refusal('[GameType "61,19"]\n1. h8', rules=ttt.GOMOKU)
    assert "is for 19x19, but the rules are for 15x15" in str(error)


@pytest.mark.parametrize("text", ["4453\n44\n48\n11", "(;SZ[3])\n(;SZ[3])\n(;SZ[3]x)\n(;SZ[3])"])
def test_a_damaged_game_comes_after_those_before_it(text):
    records = ttt.read_records(text)
    assert [next(records).setup, next(records).setup] == [0, 0]
    with pytest.raises(TicTacToeError) as caught:
        next(records)
    assert (caught.value.place[0], list(records)) == (3, [])


@pytest.mark.parametrize("tail", [";W[bb])", "--- W[bb]", ")", "--- (", "--- h8 i9"])
def test_moves_after_the_end_of_a_game_are_not_a_separator(tail):
    assert refusal(f"(;SZ[3];B[aa]){tail}").place[0] == 1


@pytest.mark.parametrize("game", ["4453\n", "4453\r", "(;SZ[9];B[hh])", '[Black "a"]\n1. 4 4\n'])
def test_many_games(game):
    assert sum(1 for _ in ttt.read_records(game * 20_000)) == 20_000
    assert ttt.read(game * 20_000, index=19_999) == ttt.read(game)
