"""HTML and words that several parts of the page need."""

from html import escape
from urllib.parse import quote

from ttt._words import Cell


def attributes(**values: object) -> str:
    """`aria_label` is written `aria-label`. None and False leave an attribute out."""
    return " ".join(
        f'{name.strip("_").replace("_", "-")}="{escape("true" if value is True else str(value))}"'
        for name, value in values.items()
        if value is not None and value is not False
    )


def button(action: str, content: str, *, enabled: bool = True, **more: object) -> str:
    """A button that submits `do=action`.

    A disabled one has `aria-disabled`, because with `disabled` it would lose the keyboard's focus.
    """
    state = {"type": "submit"} if enabled else {"type": "button", "aria_disabled": True}
    return f"<button {attributes(name='do', value=action, **state, **more)}>{content}</button>"


def place(cell: Cell) -> str:
    """The attribute that lays an element over a cell."""
    return f'style="grid-area: {cell[0] + 1} / {cell[1] + 1} / span 1 / span 1"'


def data_url(kind: str, text: str) -> str:
    return f"data:{kind},{quote(text)}"


def label(choice: str) -> str:
    return f"Level {choice}" if choice.isdecimal() else choice.title()


def sentence(words: str) -> str:
    """Add a capital and a full stop. A leading `k` is a name, so it stays in lower case."""
    start = words[:1] if words.startswith("k ") else words[:1].upper()
    return f"{start}{words[1:]}{'.' * (words[-1:] not in '.?')}"
