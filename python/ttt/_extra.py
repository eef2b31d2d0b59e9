"""The advice for an import that needs an extra."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str, module: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f'{module} needs {error.name}: pip install "ttt-engine[{extra}]"'
        raise ModuleNotFoundError(advice, name=error.name) from error
