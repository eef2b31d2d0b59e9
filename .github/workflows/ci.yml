# Tests every push. For a tag it also keeps the packages as the run's artifacts, and publishes nothing.
name: CI

on: [push, pull_request]

permissions:
  contents: read

env:
  # Warnings are errors, so a new release of Clippy must not arrive unannounced.
  RUSTUP_TOOLCHAIN: 1.95.0

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: .ci/run
      - if: github.ref_type == 'tag'
        run: rm dist/*.whl && make wheels
      - if: github.ref_type == 'tag'
        uses: actions/upload-artifact@v6
        with:
          name: packages
          path: dist/

  # Each system's own compiler and Python, with no make.
  native:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    steps:
      # The core's tests reach their data through a link.
      - run: git config --global core.symlinks true
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Rust
        run: cargo test --locked --workspace --exclude ttt-py --all-features
      - name: C and C++
        run: |
          cmake -S tests/c -B target/c
          cmake --build target/c --config Release
          ctest --test-dir target/c --build-config Release --output-on-failure
      # The test of drawing needs Cairo, which pip does not install.
      - name: Python
        run: |
          python -m pip install --upgrade pip
          python -m pip install --group build --group test
          python -m playwright install --with-deps chromium
          maturin build --locked --release --out dist
          python -m pip install dist/*.whl
          python -m pytest tests/python --ignore tests/python/play/test_drawing.py
      - if: github.ref_type == 'tag'
        run: cargo build --locked --release -p ttt-gomocup
        env:
          # A player then needs no Visual C++ runtime.
          CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -Ctarget-feature=+crt-static
      # An artifact loses its files' permissions, and a tar file keeps the executable bit.
      - if: github.ref_type == 'tag'
        run: tar -czf pbrain-ttt.tar.gz -C target/release pbrain-ttt${{ runner.os == 'Windows' && '.exe' || '' }}
      - if: github.ref_type == 'tag'
        uses: actions/upload-artifact@v6
        with:
          name: pbrain-ttt-${{ runner.os }}-${{ runner.arch }}
          path: pbrain-ttt.tar.gz
