"""`python -m ttt`, the same program as `ttt`."""

from ttt._cli import main

if __name__ == "__main__":
    raise SystemExit(main())
