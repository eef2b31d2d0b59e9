# README.md lists what this needs. All else but Chromium goes into .venv/, target/ and dist/.
PYTHON ?= python3
PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
FUZZ_SECONDS ?= 120
SOLVER ?=
OPPONENT ?=
MATCH ?=
BOOK_MEGABYTES ?= 8000
GAMES ?= target/games
WEIGHTS ?= crates/core/src/search/engine/five/weights.bin
PLAY ?=
FIT ?=

BIN := .venv/bin
CMAKE := $(or $(shell command -v cmake),$(CURDIR)/$(BIN)/cmake)
WASM := wasm32-unknown-unknown
SUDO := $(if $(filter 0,$(shell id -u)),,sudo)
RUST := $(shell sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
OLDEST := ./target/rust-$(RUST)
CHECK_ALL := check --locked --workspace --all-features --target-dir $(OLDEST)/build
BINDGEN_VERSION := $(shell sed -n 's/^wasm-bindgen = "=\(.*\)"/\1/p' crates/wasm/Cargo.toml)
BINDGEN := target/wasm-bindgen-$(BINDGEN_VERSION)
# What a build for another system lacks on this machine is put here, and found first.
TOOLS := $(CURDIR)/target/tools
WITH_TOOLS := export PATH="$(TOOLS)/bin:$$PATH" &&
HAS_CONDA := $(shell command -v micromamba)
CONDA_INSTALL = micromamba $$(test -d "$(TOOLS)" && echo install || echo create) -qy -p "$(TOOLS)" -c conda-forge
# A part of Rust: takes conda-forge's package, and rustup's command.
install_rust = $(if $(HAS_CONDA),$(CONDA_INSTALL) rust=1.94 $1=1.94,rustup $2)
# Takes programs, and the Debian packages to install if one is missing.
apt_install = hash $1 2>/dev/null || { $(SUDO) apt-get update && $(SUDO) apt-get install --yes --no-install-recommends $2; }
COVERAGE := -Cpasses=sancov-module $(addprefix -Cllvm-args=-sanitizer-coverage-,\
	level=4 inline-8bit-counters pc-table trace-compares)

export CARGO_TARGET_DIR := $(CURDIR)/target
# Cargo counts its own jobs, and would warn that it cannot reach those of `make --jobs`.
export CARGO_MAKEFLAGS :=
export PYO3_PYTHON := $(CURDIR)/$(BIN)/python
export VIRTUAL_ENV := $(CURDIR)/.venv
unexport CONDA_PREFIX

.PHONY: demo test test-rust test-python lint docs oldest-rust bench match train test-train book stress fuzz header library install cmake dist module browser js node test-js bench-js
.DELETE_ON_ERROR:

demo: library module
	@$(CC) -Iinclude crates/ffi/examples/game.c target/lib/libttt.a -o target/game-c
	@$(CXX) -std=c++17 -Iinclude crates/ffi/examples/game.cpp target/lib/libttt.a -o target/game-cpp
	@cargo build --quiet --release -p ttt-core --example game
	@printf '\nRust\n' && target/release/examples/game
	@printf '\nC\n' && target/game-c
	@printf '\nC++\n' && target/game-cpp
	@printf '\nPython\n' && $(BIN)/python python/examples/game.py
	@printf '\nYour turn: $(BIN)/ttt play, or $(BIN)/ttt web\n'

# The two halves run side by side: one builds in target/debug, and the other in target/release.
# Python's is the longer chain, so Rust's yields the cores to it.
test: .venv/has-build
	$(MAKE) --jobs=2 test-python test-rust

test-rust: .venv/has-test
	nice $(MAKE) lint
	nice cargo test --locked --workspace --exclude ttt-py --all-features

# Python's tests run on the wheel, so a file that it lacks is missed here as a user would miss it.
# `dist` cleans the core, so `library` comes after it.
test-python: dist browser
	$(MAKE) library
	$(BIN)/python -m pip install --quiet --force-reinstall --no-deps dist/*.whl
	$(BIN)/python -m mypy.stubtest --mypy-config-file pyproject.toml ttt
	$(BIN)/pytest
	$(BIN)/pytest --collect-only -qq tests/long/stress_*.py

lint: .venv/has-test
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-features --all-targets -- -D warnings
	cargo clippy --locked -p ttt-core --no-default-features --all-targets -- -D warnings
	RUSTDOCFLAGS=-Dwarnings cargo doc --locked --no-deps -p ttt-core --all-features
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/mypy

# The reference, from the docstrings and doc comments.
docs: module .venv/has-test
	RUSTDOCFLAGS=-Dwarnings cargo doc --locked --no-deps -p ttt-core --all-features
	$(BIN)/python docs/reference.py target/doc/python
	@echo 'Open target/doc/python/index.html and target/doc/ttt_core/index.html'

# The Rust that Cargo.toml declares, from conda-forge or else from rustup.
oldest-rust: .venv/ready
ifdef HAS_CONDA
	test -x $(OLDEST)/bin/cargo || micromamba create -qy -p $(OLDEST) -c conda-forge rust=$(RUST)
	PATH="$(CURDIR)/$(OLDEST)/bin:$$PATH" $(OLDEST)/bin/cargo $(CHECK_ALL)
else
	rustup toolchain install --profile minimal $(RUST)
	rustup run $(RUST) cargo $(CHECK_ALL)
endif

bench: module .venv/has-bench
	cargo bench --locked -p ttt-core --bench moves
	cargo bench --locked -p ttt-core --bench solver --no-default-features
	$(CC) -O2 -shared -fPIC python/benchmarks/floor.c -o python/benchmarks/floor.so \
		-I"$$($(BIN)/python -c 'import sysconfig; print(sysconfig.get_path("include"))')"
	$(BIN)/python python/benchmarks/moves.py
	$(BIN)/python python/benchmarks/large.py
	$(BIN)/python python/benchmarks/search.py
	$(BIN)/python python/benchmarks/batch.py
	OPENBLAS_NUM_THREADS=1 $(BIN)/python python/benchmarks/tree.py
	$(BIN)/python python/benchmarks/engine.py
	$(BIN)/python python/benchmarks/connect_four.py $(SOLVER)
	$(BIN)/python python/benchmarks/levels.py
	$(if $(OPPONENT),$(MAKE) match)

bench-js: js module
	$(WITH_TOOLS) cd js && node benchmarks/moves.js && node benchmarks/search.js ../$(BIN)/python

# OPPONENT is the command of any Gomocup engine, and MATCH holds more options.
match: module
	cargo build --locked --release -p ttt-gomocup
	$(BIN)/python python/benchmarks/match.py target/release/pbrain-ttt "$(OPPONENT)" $(MATCH)

# One round of training: play, fit, and a match against the engine from before.
train: module .venv/has-train
	cargo build --locked --release -p ttt-gomocup
	cp target/release/pbrain-ttt target/pbrain-before
	$(BIN)/python train/selfplay.py "$(GAMES)" $(PLAY)
	$(BIN)/python train/fit.py "$(WEIGHTS)" "$(GAMES)" $(FIT)
	$(BIN)/python train/samples.py "$(WEIGHTS)"
	$(MAKE) match OPPONENT=target/pbrain-before MATCH='--sprt 15 --openings 2000 --nodes 10000 $(MATCH)'

# These need JAX, so they are no part of `test`.
test-train: module .venv/has-train .venv/has-test
	$(BIN)/mypy train --exclude test_
	$(BIN)/pytest train

# Rewrites Connect Four's opening book, on every core and in BOOK_MEGABYTES of tables. The processor's
# own instructions and huge pages only save time.
book:
	RUSTFLAGS=-Ctarget-cpu=native GLIBC_TUNABLES=glibc.malloc.hugetlb=1 \
		cargo run --locked --release -p ttt-core --example book --target-dir target/book -- \
		$(BOOK_MEGABYTES) target/book/log crates/core/src/search/gravity/book.bin

stress: library module .venv/has-test
	$(BIN)/pytest tests/long/stress_*.py
	TTT_ROUNDS=400 cargo test --locked -p ttt-core --test solver --test variants

# The wheel reports its coverage to libFuzzer and loads only beside it, so it stays out of .venv/.
fuzz: .venv/has-build .venv/has-fuzz
	rm -rf target/fuzz/package
	CARGO_PROFILE_DEV_OPT_LEVEL=1 RUSTFLAGS="$(COVERAGE)" $(BIN)/maturin build --locked \
		--target $$(rustc --print host-tuple) --out target/fuzz/package
	$(BIN)/python -m zipfile -e target/fuzz/package/*.whl target/fuzz/package
	for name in board record saved file collection move query paste note; do PYTHONPATH=target/fuzz/package $(BIN)/python \
		tests/long/fuzz.py $$name target/fuzz/$$name -max_total_time=$(FUZZ_SECONDS) || exit; done

header:
	TTT_WRITE_HEADER=1 cargo test -p ttt-ffi --test header

# The C library. Its target is a file, so that `sudo make install` after it needs no cargo.
library: target/lib/libttt.a

target/lib/libttt.a: CMakeLists.txt Cargo.toml Cargo.lock $(shell find crates/core crates/ffi -type f) | cmake
	"$(CMAKE)" -S . -B target/lib --log-level=WARNING
	MAKEFLAGS=--no-print-directory "$(CMAKE)" --build target/lib
	@touch $@

# A relative path starts here, where CMake would start LIBDIR from the prefix.
absolute = $(if $(filter /% ~%,$(firstword $1)),,$(CURDIR)/)$1

# After `sudo make install`, the old manifest is not ours to write.
install: library
	@"$(CMAKE)" -S . -B target/lib --log-level=WARNING \
		-DCMAKE_INSTALL_PREFIX="$(call absolute,$(PREFIX))" -DCMAKE_INSTALL_LIBDIR="$(call absolute,$(LIBDIR))"
	@rm -f target/lib/install_manifest.txt
	@umask 022 && "$(CMAKE)" --install target/lib

# The one on PATH, or else PyPI's.
cmake: $(if $(shell command -v cmake),,.venv/has-cmake)

# The sdist, and the wheel built from it. The sdist's files have a fixed date, so without the
# `clean` Cargo would take an earlier build for current.
dist: .venv/has-build
	rm -rf dist
	cargo clean --quiet --release -p ttt-core -p ttt-py
	$(BIN)/maturin build --release --sdist --out dist

# The Python package, importable in .venv/
module: .venv/has-build
	$(BIN)/maturin develop --locked --release

# The npm package.
js: rust-for-$(WASM) node $(BINDGEN)/bin/wasm-bindgen
	rm -rf js/wasm js/lib dist/ttt-engine-*.tgz
	$(WITH_TOOLS) for part in referee search; do \
		RUSTFLAGS="-Ctarget-feature=+simd128 --remap-path-prefix=$$HOME=~" cargo build --locked --release \
			-p ttt-wasm --target $(WASM) --target-dir target/js --no-default-features --features $$part && \
		$(BINDGEN)/bin/wasm-bindgen target/js/$(WASM)/release/ttt_wasm.wasm --out-dir js/wasm --out-name $$part \
			--target web --omit-default-module-path --remove-name-section --remove-producers-section || exit; done
	mkdir -p dist
	$(WITH_TOOLS) cd js && npm ci --silent && npx tsc && npm pack --silent --pack-destination ../dist

# These need Node, so they are no part of `test`. Python gives them the native results.
test-js: js module browser
	$(WITH_TOOLS) cd js && npx biome ci .. && npx tsc -p example && node --test --test-concurrency=2 test/*.test.js

# Rust's standard library for a target.
rust-for-%:
	$(WITH_TOOLS) test -d "$$(rustc --print target-libdir --target $*)" || $(call install_rust,rust-std-$*,target add $*)

node:
	$(WITH_TOOLS) node -e 'process.exit(+(parseInt(process.versions.node) < 20))' 2>/dev/null || $(if $(HAS_CONDA),\
		$(CONDA_INSTALL) nodejs=22,{ echo "make js needs Node 20 or later, or micromamba to install it"; false; })

$(BINDGEN)/bin/wasm-bindgen:
	cargo install --locked --debug --root $(BINDGEN) wasm-bindgen-cli@$(BINDGEN_VERSION) --bin wasm-bindgen

# The Chromium that the page's tests drive: the one on PATH, else Debian's, else Playwright's.
browser: .venv/has-test
ifeq ($(shell command -v chromium),)
ifneq ($(shell command -v apt-get),)
	$(call apt_install,chromium,chromium)
else
	$(BIN)/playwright install chromium
endif
endif

include cross/cross.mk

# One dependency group of pyproject.toml.
.venv/has-%: pyproject.toml | .venv/ready
	$(BIN)/python -m pip install --quiet --group $*
	@touch $@

.venv/ready:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet 'pip>=25.1'
	@touch $@
