import random
import re
from string import ascii_letters, ascii_lowercase

import pytest

import ttt
from tools import ROOT
from ttt import BoardFormatError, Rules, TicTacToe, TicTacToeError

# h8, g9, j7 as clubs count.
OPENING = [(7, 7, 1), (6, 6, 2), (8, 9, 1)]
RULES = [
    ttt.GOMOKU,
    ttt.RENJU,
    ttt.CONNECT_FOUR,
    Rules(3),
    Rules(4, cols=12, k=3, variant="gravity"),
]


def freestyle(text, **options):
    return TicTacToe.from_record(text, rules=ttt.FREESTYLE, **options)


def random_game(rng, rules):
    game = TicTacToe(rules)
    for _ in range(rng.randrange(60)):
        if not game.is_over:
            game.play(*rng.choice(game.legal_moves()))
    return game


def cells_in(record, form, rules):
    """The (row, col) of each move, by the formats' own descriptions."""
    if form == "psq":
        return [(int(y) - 1, int(x) - 1) for x, y in re.findall(r"(?m)^(\d+),(\d+),0$", record)]
    if form == "sgf":
        points = re.findall(r";[BW]\[(.)(.)\]", record)
        return [(ascii_letters.index(y), ascii_letters.index(x)) for x, y in points]
    if rules == ttt.CONNECT_FOUR:
        cols = [int(col) - 1 for col in record]
        return [(rules.rows - 1 - cols[:i].count(col), col) for i, col in enumerate(cols)]
    names = record.split()
    return [(rules.rows - int(name[1:]), ascii_lowercase.index(name[0])) for name in names]


@pytest.mark.parametrize("form", ["moves", "psq", "sgf"])
@pytest.mark.parametrize("rules", RULES, ids=str)
def test_a_record_holds_the_moves_and_reads_back(rules, form):
    rng = random.Random(1)
    for _ in range(40):
        game = random_game(rng, rules)
        record = game.to_record(form)
        assert cells_in(record, form, rules) == [move[:2] for move in game.history]
        twin = TicTacToe.from_record(record, rules=rules)
        assert (twin, twin.history) == (game, game.history)


@pytest.mark.parametrize(
    "text",
    [
        "h8 g9 j7",
        "H8,G9,J7,",
        "h8g9j7",
        "h8_g9_j7",
        "h8\n\ng9\n\nj7",
        "h8 g9 j7 resign\n1-0",
        "1.h8 g9! 2.j7 0-1",
        "1) h8\r\n2) g9\r\n3) j7\r\n",
        "\ufeff```text\nh8-g9-j7\n```\n",
        "Piskvorky 15x15, 8:8, 0\r\n8,8,10\r\n7,7,0\r\n10,9,5\r\n5row.zip\r\n-1\r\n1,Open\r\n",
        "Piskvorky 15x15, 0:0, 0\n8,8\n\n7, 7\n10,9",
        "(;B[hh];W[gg];B[ji])",
        "(;B[hh];W[gg];B[ji];W[resign])",
        "(;B[hh];W[gg];B[ji];W[];B[tt])",
        "A game:\n( ;GM[1]RU[Japanese]SiZe[15] ;B[hh];W[gg];B[ji])",
        "(;B[hh]C[(;W[aa\\]) \\\\] (;W[gg](;B[ji])(;B[aa]))(;W[bb]))",
    ],
)
def test_spellings(text):
    assert freestyle(text).history == OPENING


@pytest.mark.parametrize("name", ["record-1.psq", "record-1.sgf"])
def test_a_record_that_an_earlier_version_saved(name):
    text = (ROOT / "tests/data/saved" / name).read_text()
    assert TicTacToe.from_record(text, rules=ttt.RENJU).history == OPENING


def test_digits_that_an_earlier_version_saved_for_another_board():
    for text, cols in ("112", 6), ("1 1 2", 12):
        game = TicTacToe.from_record(text, rules=Rules(5, cols=cols, k=4, variant="gravity"))
        assert (game.history, game.to_record()) == ([(4, 0, 1), (3, 0, 2), (4, 1, 1)], "a1 a2 b1")


def test_a_number_that_an_earlier_version_saved_leaves_k_open():
    rules = Rules(9, k=4, variant="exact")
    assert TicTacToe.from_record("(;FF[4]GM[4]SZ[9]RU[1])", rules=rules).rules == rules


@pytest.mark.parametrize(
    "name", ["record-rules-1.psq", "record-players-1.psq", "record-rules-1.sgf"]
)
def test_a_stored_record_holds_its_rules(name):
    game = ttt.read((ROOT / "tests/data/saved" / name).read_bytes())
    assert (game.rules, game.to_record()) == (ttt.CONNECT_FOUR, "4453")


def test_rows_from_the_top():
    game = freestyle("h8 g7 j9", from_bottom=False)
    assert (game.history, game.to_record(from_bottom=False)) == (OPENING, "h8 g7 j9")


@pytest.mark.parametrize("text", ["4453", "4 4 5 3", "44 53", "1. 4 4 2. 5 3 1-0", "4,4,5,3\n"])
def test_digits_are_connect_four(text):
    game = TicTacToe.from_record(text)
    assert game.rules == ttt.CONNECT_FOUR
    assert game.history == [(5, 3, 1), (4, 3, 2), (5, 4, 1), (5, 2, 2)]


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("(;SZ[3])", Rules(3)),
        ("(;SZ[19])", Rules(19, k=5)),
        ("(;SZ[15]RU[1])", ttt.GOMOKU),
        ("(;SZ[15]RU[ standard gomoku, swap2 ])", ttt.GOMOKU),
        ("(;SZ[7]RU[Free-style])", Rules(7, k=5)),
        ("(;RU[Renju (RIF)])", ttt.RENJU),
        ("(;SZ[15]RU[Yamaguchi])", ttt.RENJU),
        ("(;SZ[19]RU[Taraguchi-10])", Rules(19, variant="renju")),
        ("(;SZ[11:9]RU[0])", Rules(9, cols=11, k=5)),
        ("(;SZ[5:4]RU[k=3 gravity])", Rules(4, cols=5, k=3, variant="gravity")),
        ("Piskvorky 20x10, 1:1, 0", Rules(10, cols=20, k=5)),
        ("Piskvorky 20x20, 1:1, 0\n-1\n1,Fastgame", Rules(20, k=5)),
        ("Piskvorky 15x15, 1:1, 0\n-1\n0,Standard2", ttt.GOMOKU),
        ("Piskvorky 15x15, 1:1, 0\nrenju.zip\n-1\n2,Freestyle15", ttt.FREESTYLE),
        ("Piskvorky 15x15, 1:1, 0\n-1\n1,Renju", ttt.RENJU),
    ],
)
def test_the_rules_that_a_record_gives(text, rules):
    assert TicTacToe.from_record(text) == TicTacToe(rules)


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("b2 a1", 3),
        ("", 3),
        ("(;B[aa])", 19),
        ("(;SZ[4])", 4),
        ("(;SZ[8])", 8),
        ("(;GM[1]SZ[15];B[hh])", 15),
        ("Piskvorky 15x15, 0:0, 0\n8,8,0", 15),
        ("Piskvorky 15x15, 1:1, 0\n-1\n1,Fastgame", 15),
        ("(;SZ[15]RU[Caro])", 15),
        ("(;SZ[15]RU[Standard Caro])", 15),
        ("(;SZ[15]RU[Swap2])", 15),
        ("(;SZ[15]RU[Japanese])", 15),
        ("(;SZ[15]RU[freestyle or renju])", 15),
        ("Piskvorky 15x15, 1:1, 0\n-1\n1,Caro", 15),
    ],
)
def test_a_record_that_needs_rules(text, size):
    with pytest.raises(BoardFormatError, match=r"; give rules$") as refusal:
        TicTacToe.from_record(text)
    assert refusal.value.option == "rules"
    assert TicTacToe.from_record(text, rules=Rules(size, k=3)).rules == Rules(size, k=3)


OVERLINE = "a1 a3 b1 b3 c1 c3 e1 e3 f1 g3 d1"


@pytest.mark.parametrize(
    ("moves", "rules", "winner"),
    [
        (OVERLINE, ttt.GOMOKU, 0),
        (OVERLINE, ttt.RENJU, 2),
        (f"{OVERLINE} h8", ttt.GOMOKU, 0),
        ("f8 a1 g8 c1 h10 e1 h9 g1 h8", ttt.RENJU, 2),
    ],
)
@pytest.mark.parametrize("form", ["psq", "sgf"])
def test_an_ending_that_depends_on_the_rule(form, moves, rules, winner):
    record = TicTacToe.from_record(moves, rules=rules).to_record(form)
    assert TicTacToe.from_record(record).winner == winner
    with pytest.raises(BoardFormatError, match=r"or renju; give rules"):
        TicTacToe.from_record(re.sub(r"RU\[\w+\]|\d,[A-Z]\w+", "", record))


def test_move_after_overline_requires_rules():
    game = TicTacToe.from_record(f"{OVERLINE} h8", rules=Rules(19, k=5, variant="exact"))
    with pytest.raises(BoardFormatError, match=r"overline.*; give rules"):
        TicTacToe.from_record(game.to_record("sgf").replace("RU[Standard]", ""))


def test_the_names_that_other_programs_know():
    for rules, name in (ttt.FREESTYLE, "Freestyle"), (ttt.GOMOKU, "Standard"), (ttt.RENJU, "Renju"):
        game = TicTacToe.from_record("h8", rules=rules)
        assert game.to_record("sgf") == f"(;FF[4]GM[4]SZ[15]RU[{name}];B[hh])"
        assert (
            game.to_record("psq")
            == f"Piskvorky 15x15, 0:0, 0\n8,8,0\nhomo-1\nhomo-2\n-1\n0,{name}\n"
        )


def test_a_position_that_is_set_up():
    def read(setup):
        game = TicTacToe.from_record(f"(;SZ[5]RU[Freestyle]{setup})")
        return "".join(".XO"[cell] for row in game.board[:2] for cell in row), game.turn

    assert read("AB[aa][ba]AW[ab]") == read("AB[aa:ba]AW[ab]PL[W]") == ("XX...O....", 2)
    assert read("AB[aa][ba]AW[ab]PL[B]") == ("XX...O....", 1)
    assert read("AB[aa]AW[ab]PL[W]") == read("AB[aa:bb];AE[ba:bb][ab];AW[ab]PL[W]")
    assert read("AB[aa]AW[ab]PL[W]") == ("X....O....", 2)
    assert read("AB[aa:ba];AW[aa]") == ("OX........", 1)
    with pytest.raises(BoardFormatError, match="set up twice in one node"):
        read("AB[aa:ba]AW[aa]")
    assert read("AB[aa:ca];B[da]") == ("XXXX......", 2)
    # Six in a row are no win here, so the stones must come in an order that never makes five.
    assert not TicTacToe.from_record("(;SZ[15]RU[1]AB[aa:fa])").is_over


def test_a_file_of_several_games():
    text = "(;SZ[3];B[aa])\n(;SZ[9];B[bb](;W[cc])(;W[dd]))"
    assert TicTacToe.from_record(text, index=0).history == [(0, 0, 1)]
    assert TicTacToe.from_record(text, index=1).history == [(1, 1, 1), (2, 2, 2)]
    for index in None, 2, -1, 10**30:
        with pytest.raises(BoardFormatError, match="2 games; index can pick a game, from 0"):
            TicTacToe.from_record(text, index=index)


def test_deep_variations_read():
    assert len(freestyle("(;B[aa]" + "(;C[x]" * 10**5 + ")" * (10**5 + 1)).history) == 1


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1. h8\nthen i9", "line 2, column 1: 'then' is not a cell"),
        ("h8 \x1b[2J", r"'\u{1b}[2J' is not a cell"),
        ("h8 1-0 i9", "'1' is not a cell"),
        ("1. h8 3. i9", "column 7: '3.' does not follow from 1 move"),
        ("1. h8 i9 2. j10 4. a1", "column 17: '4.' does not follow from 3 moves"),
        ("4453 2", "'4453' is a whole game"),
        ("Piskvorky 15, 1:1, 0", "is no header"),
        ("Piskvorky 15x15, 1:1, 0 8,8,0", "is no header"),
        ("Piskvorky 15x15, 1:1, 0\n8,8,0\n9,1", "'9,1' is not a move"),
        ("h8 (;B[aa])", "'(' is not a cell"),
        ("7,7\n6,6", "may be rows and columns"),
        ("Piskvorky 15x15, 1:1, 0\n8,8,0\nlost\n9,9,0", "line 3, column 1: 'lost' is not a move"),
        ("Piskvorky 15x15, 1:1, 0\n8,8,0\n9,", "line 3, column 1: '9,' is not a move"),
        ("Piskvorky 15x15, 1:1, 0\n8,8,0\n9,q,0\n-1", "'9,q,0' is not a move"),
        ("(;B[hh];W[i", "column 10: this [ is never closed"),
        ("(;B[hh]", "may be cut off"),
        ("(;B[hh]);W[ii])", "';' does not belong here"),
        ("(;B[hh](;W[aa]);B[ii])", "';' does not belong here"),
        ("(;B[hh];W)", "'W' has no value"),
        ("(;B[hh][ii])", "B has too many values"),
        ("(;B[h8])", "'h8' is not a point"),
        ("(;B[hh];W[tt];B[aa])", "after a pass"),
        ("(;B[hh];W[];B[aa])", "after a pass"),
        ("h8 resign i9", "'resign' is not a cell"),
        ("(;B[hh];AW[aa])", "only before the moves"),
        ("(;AB[aa]AW[aa])", "'aa' is set up twice"),
        ("(;AB[zz])", "'zz' is not on the board"),
        ("(;AB[aa]PL[B])", "PL names a side"),
        ("(;SZ[53])", "'53' is not a size"),
        ("(;RU[8])", "'8' is no rule known here"),
    ],
)
def test_a_damaged_record_is_refused_with_its_place(text, words):
    is_whole = "RU" in text or not re.search("[a-z(]", text)
    with pytest.raises(BoardFormatError, match=r"^line \d+, column \d+: ") as refusal:
        TicTacToe.from_record(text, rules=None if is_whole else ttt.FREESTYLE)
    assert words in str(refusal.value)


def test_rules_must_agree_with_the_record():
    with pytest.raises(BoardFormatError, match="for 19x19, but the rules are for 15x15"):
        TicTacToe.from_record("(;SZ[19])", rules=ttt.GOMOKU)
    with pytest.raises(BoardFormatError, match="is renju, but the rules are exact"):
        TicTacToe.from_record("(;RU[4])", rules=ttt.GOMOKU)
    with pytest.raises(BoardFormatError, match="is for 5 in a row, but the rules are for 4"):
        TicTacToe.from_record("(;RU[Freestyle])", rules=Rules(15, k=4))


@pytest.mark.parametrize(
    ("text", "error", "index", "words"),
    [
        ("h8 i9 H8", ttt.OccupiedError, 2, "column 7: move 3, 'H8', is on a cell that already"),
        ("h8 h16", ttt.OutOfBoundsError, 1, "'h16', is off the 15x15 board"),
        ("Piskvorky 15x15, 1:1, 0\n0,1,0", ttt.OutOfBoundsError, 0, "line 2"),
        ("(;B[hh];W[pa])", ttt.OutOfBoundsError, 1, "'pa'"),
        ("1111111", ttt.OccupiedError, 6, "column 7: move 7, '1', finds no room"),
        ("48", ttt.OutOfBoundsError, 1, "off the 6x7 board"),
        ("12121212", ttt.GameOverError, 7, "after the end: Winner X at column[1]"),
        (
            f"{OVERLINE} h8",
            ttt.GameOverError,
            11,
            "an overline, which is no win in standard gomoku",
        ),
    ],
)
def test_an_illegal_move(text, error, index, words):
    with pytest.raises(error, match=re.escape(words)) as refusal:
        TicTacToe.from_record(text, rules=None if text.isdigit() else ttt.FREESTYLE)
    assert refusal.value.index == index


def test_only_sgf_holds_who_moved():
    opened_by_o, out_of_turn, late = (
        TicTacToe(9, k=5, first=2),
        TicTacToe(9, k=5),
        TicTacToe(9, k=5),
    )
    out_of_turn.move_many([(0, 0, 1), (1, 1, 1)])
    late.move(0, 0, 2)
    for game in opened_by_o, out_of_turn, late:
        twin = TicTacToe.from_record(game.to_record("sgf"))
        assert (twin.first, twin.history) == (game.first, game.history)
        for form in "moves", "psq":
            with pytest.raises(TicTacToeError, match="cannot hold"):
                game.to_record(form)
    for game in TicTacToe(53), TicTacToe(ttt.RENJU, first=2):
        with pytest.raises(TicTacToeError, match="cannot hold"):
            game.to_record("sgf")
    with pytest.raises(TicTacToeError, match="'moves', 'psq' or 'sgf', not 'pgn'"):
        late.to_record("pgn")


def test_limits():
    with pytest.raises(ttt.LimitError):
        TicTacToe.from_record(" " * ((128 << 20) + 1))
    with pytest.raises(ttt.LimitError):
        TicTacToe.from_record("Piskvorky 1000001x9, 1:1, 0")
    with pytest.raises(BoardFormatError, match="too many values"):
        TicTacToe.from_record("(;SZ[52]" + "AE[aa:ZZ]" * 10**5 + ")")


def test_a_saved_game_in_a_code_fence():
    game = freestyle("h8 g9 j7")
    assert TicTacToe.from_json(f"```json\r\n{game.to_json()}\r\n```\r\n").history == OPENING


@pytest.mark.parametrize(
    "text", ["1 4\n2 4\n3 5", "1,4,4\r\n2,5,3\r\n\r\n3,1\r\n", "1\t4\n2\t4\n3\t5"]
)
def test_numbers_without_a_dot_are_not_taken_for_columns(text):
    with pytest.raises(ttt.BoardFormatError, match="may be numbered"):
        TicTacToe.from_record(text, rules=ttt.CONNECT_FOUR)
    assert TicTacToe.from_record("1 4\n2 4\n4 5", index=2).to_record() == "45"
