"""Decoding: the `encoding` option, then a byte-order mark, then SGF's CA, then UTF-8."""

import pytest

import ttt
from tools import command

OPENING = [(7, 7, 1), (6, 6, 2), (8, 9, 1)]


def format_sgf(name, charset=None):
    """The name precedes CA, and also ends a comment before a move."""
    declaration = f"CA[{charset}]" if charset else ""
    return f"(;RU[Renju]PB[{name}]{declaration}PW[ascii];B[hh]C[{name}];W[gg];B[ji])"


def read_black_name(data, **options):
    [record] = ttt.read_records(data, **options)
    assert record.game.history == ttt.read(data, **options).history == OPENING
    assert record.info["white"] == "ascii"
    return record.info.get("black")


@pytest.mark.parametrize(
    ("charset", "name"),
    [
        ("UTF-8", "黒"),
        ("ISO-8859-1", "crème"),
        ("windows-1251", "Иван"),
        ("gb2312", "黑方"),
        # These bytes are also valid UTF-8.
        ("GB2312", "毛"),
        # The second bytes of these are a backslash or a closing bracket.
        ("Shift_JIS", "表"),
        ("Shift_JIS", "ゾゾ"),
        ("Big5", "許功"),
    ],
)
def test_declared_or_passed_encoding_is_used(charset, name):
    assert read_black_name(format_sgf(name, charset).encode(charset)) == name
    assert read_black_name(bytearray(format_sgf(name, "KOI8-R"), charset), encoding=charset) == name


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_byte_order_mark_overrides_declaration(encoding):
    assert read_black_name(format_sgf("黒é", "gb2312").encode(encoding)) == "黒é"


@pytest.mark.parametrize("charset", [None, "unknown", "UTF-16"])
def test_default_is_utf8(charset):
    assert read_black_name(format_sgf("黒é", charset).encode()) == "黒é"


def test_str_is_not_decoded_again():
    assert read_black_name(format_sgf("黑方", "gb2312")) == "黑方"


@pytest.mark.parametrize(
    ("name", "charset", "encoding"),
    [
        ("crème", None, "latin-1"),
        ("黑", "UTF-8", "gb2312"),
        # Decoded as declared, these would consume the closing bracket, and with it the next move.
        ("黑", "gb2312", "utf-8"),
        ("黑方胜", "Shift_JIS", "utf-8"),
    ],
)
def test_undecodable_field_is_omitted(name, charset, encoding):
    assert read_black_name(format_sgf(name, charset).encode(encoding)) is None


@pytest.mark.parametrize("name", ["表", "ゾゾ"])
def test_undecodable_delimiter_requires_encoding(name):
    data = format_sgf(name).encode("shift_jis")
    with pytest.raises(ttt.BoardFormatError) as raised:
        ttt.read(data)
    assert (raised.value.option, raised.value.place) == ("encoding", (1, 14))
    assert "--encoding" in command("judge", "-", typed=data)[2]
    assert "O to move" in command("judge", "-", "--encoding", "shift_jis", typed=data)[1]


def test_each_game_has_its_own_declaration():
    games = [("UTF-8", "黒"), ("Shift_JIS", "表"), ("Shift_JIS", "ゾ"), ("latin1", "é")]
    data = b"\n".join(format_sgf(name, charset).encode(charset) for charset, name in games)
    assert [it.info["black"] for it in ttt.read_records(data)] == [name for _, name in games]


def test_unknown_label_is_rejected():
    with pytest.raises(ttt.TicTacToeError, match="got 'ebcdic'") as raised:
        ttt.read(b"4453", encoding="ebcdic")
    assert raised.value.option == "encoding"
