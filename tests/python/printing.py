"""Prints boards as programs do, with no care for whether the text can be read.

A printer is a function from rows of 0, 1 and 2 to text.
"""

import string

MARKS = [
    *(f"{empty}/X/O" for empty in [".", "_", "-", "*", "e", "·", "None", "own"] + [" "] * 6),
    *("b/x/o", "0/1/2", "0/1/-1", "./B/W", " /b/w", "-/r/y", "+/●/○", " /❌/⭕", "⚪/🔴/🟡"),
    *("⬜\ufe0f/❌/⭕", ":white_large_square:/:x:/:o:", "./\x1b[31mX\x1b[0m/\x1b[1;34mO\x1b[m"),
]
# What stands before a row, around each cell, between two cells, and after the row.
ROWS = [
    *(("", "{}", gap, "") for gap in ["", " ", "  ", "\t", "|", " | ", " ┃ ", ",", ", ", ";"]),
    *(("", cell, "", "") for cell in ["{} ", " {} ", "{:>3}", "{}|", "{} | ", "{}\t", "{}, "]),
    *(("", cell, "", "") for cell in ["| {} ", "[{}]", "[ {} ] ", "| {} |"]),
    *(("|", "{}", gap, "|") for gap in ["|", "", " "]),
    *(("| ", "{}", gap, end) for gap in [" | ", " "] for end in [" |", " | "]),
    ("│", " {} ", "│", "│"),
    ("", " {} ", "|", ""),
    ("", '"{}"', ",", ""),
]
TITLES = ["My game", "Round 3:", "# Position", "Board after move 5", "Tic-tac-toe"]


def printer(rng):
    """A printer, and the symbol that it gives an empty cell."""

    def sometimes(chance=0.2):
        return rng.random() < chance

    marks, row = rng.choice(MARKS).split("/"), rng.choice(ROWS)
    # Wide cells would run together, and colours would be padded as if they could be seen.
    is_wide = marks[0] in ("None", "own") or "\x1b" in marks[1]
    if is_wide and not row[2] and row[1] in ("{}", "{:>3}"):
        row = "", "{}", " ", ""
    is_drawn = sometimes(0.75)
    between = rng.choice([",", "|", " ", " " if is_wide else ""])
    listed = rng.choice([as_code, in_one_line])(rng, between)
    steps = [drawn(rng, row, marks[0]) if is_drawn else listed]
    # With a pipe before each cell, trimmed rows can be the very text of a narrower frame.
    trimming = 0 if row[1] == "| {} " else 0.25
    chances = {indented: 0.15 * is_drawn, trimmed: trimming, remarked: 0.1 * is_drawn}
    for step, chance in chances.items():
        steps += [step(rng)] * sometimes(chance)
    steps += [step(rng) for step in (fenced, titled, mailed) if sometimes(0.1)]
    newline, before = rng.choice(["\n", "\n", "\r\n"]), rng.choice(["", "", "\n", "\ufeff"])
    after = rng.choice(["", newline, newline, newline * 2])

    def print_board(board):
        numbers = iter(range(1, 1000))
        lines = [[marks[it].replace("own", str(next(numbers))) for it in row] for row in board]
        for step in steps:
            lines = step(lines)
        return before + newline.join(lines) + after

    return print_board, marks[0]


def as_code(rng, between):
    cell, gap = rng.choice(
        [("'{}'", ", "), ('"{}"', ","), ("'{}'", " "), ("{}", ", "), ("{}", between)]
    )
    row_gap, name = rng.choice([", ", ",\n ", "\n "]), rng.choice(["{}", "b = {}", "array({})"])

    def code(rows):
        listed = (f"[{gap.join(map(cell.format, row))}]" for row in rows)
        return name.format(f"[{row_gap.join(listed)}]").split("\n")

    return code


def in_one_line(rng, between):
    gap = rng.choice(["/", " / ", *["; "] * (between == ",")])
    return lambda rows: [gap.join(between.join(row) for row in rows)]


def drawn(rng, style, sign):
    before, cell, gap, after = style
    has_pipes = any(pipe in "".join(style) for pipe in "|│┃")
    # Where a dash is the sign, a rule of dashes can be the very text of an empty row.
    joint = rng.choice([None, None, "="] + ["-", "+", "|" if has_pipes else "-"] * (sign != "-"))
    is_boxed, is_spaced = rng.random() < 0.5, joint is None and rng.random() < 0.1
    is_tall = has_pipes and joint and rng.random() < 0.1
    can_label = bool(gap or cell != "{}")
    columns, rows = (rng.choice([None, None, "0", "1", "a"]) if can_label else None for _ in "cr")
    is_below, is_upward = rng.random() < 0.3, rng.random() < 0.3
    label_gap = gap if gap.strip(" ") in (",", ";", "\t") else " "

    def line(cells):
        return before + gap.join(map(cell.format, cells)) + after

    def names(kind, count):
        every = string.ascii_lowercase if kind == "a" else range(int(kind), 99)
        return [str(name) for name in every[:count]]

    def draw(cells):
        labels = names(rows, len(cells))[:: -1 if is_upward else 1] if rows else [""] * len(cells)
        width, between = max(map(len, labels)), label_gap if rows else ""
        margin = " " * width + between
        lines = [
            [f"{it:>{width}}{between}{line(row)}"] for it, row in zip(labels, cells, strict=True)
        ]
        empty = line(" " * len(cells[0]))
        if is_tall:
            lines = [[margin + empty, *row, margin + empty] for row in lines]
        strokes = (
            "".join(joint if c in "|│┃" else "=-"[joint != "="] for c in empty) if joint else ""
        )
        rule = [" " * len(margin) + strokes.ljust(3, "-")] if joint else [""] * is_spaced
        lines = [it for row in lines for it in rule + row] + rule
        lines = lines if is_boxed or not rule else lines[1:-1]
        header = [margin + line(names(columns, len(cells[0])))] if columns else []
        return lines + header if is_below else header + lines

    return draw


def indented(rng):
    indent = rng.choice([" ", "  ", "    "])
    return lambda lines: [indent + line for line in lines]


def trimmed(_):
    return lambda lines: [line.rstrip() for line in lines]


def remarked(rng):
    remark = rng.choice(["// O to move, see (2, 2)", "<- mine", "# the last move", "(forced)"])
    return lambda lines: [*lines[:-1], f"{lines[-1]}  {remark}" if "X" in lines[-1] else lines[-1]]


def fenced(_):
    return lambda lines: ["```text", *lines, "```"]


def titled(rng):
    title = [rng.choice(TITLES), *[""] * rng.randrange(2)]
    return lambda lines: title + lines


def mailed(_):
    return lambda lines: [f"> {line}" for line in lines]
