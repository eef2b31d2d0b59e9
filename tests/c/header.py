"""What ttt.h declares. Checks that start from here cover a function as soon as it is added."""

import re
from typing import NamedTuple

from tools import ROOT


class Function(NamedTuple):
    name: str
    result: str
    parameters: list[tuple[str, str]]
    """The type and the name of each."""
    comment: str


def parameter(text):
    kind, name = re.fullmatch(r"\s*(.*?)\s*(\w+)", text, re.S).groups()
    return kind, name


TEXT = (ROOT / "include/ttt.h").read_text()
ERRORS = re.findall(r"^#define (TTT_ERR_\w+)", TEXT, re.M)
FUNCTIONS = [
    Function(
        name,
        result.strip(),
        [parameter(text) for text in parameters.split(",") if text != "void"],
        " ".join(comment.replace("//", "").split()),
    )
    for comment, result, name, parameters in re.findall(
        r"^((?://.*\n)+)(\w[\w *]*?)(ttt_\w+)\(([^)]*)\);", TEXT, re.M
    )
]
NAMES = {function.name for function in FUNCTIONS}
