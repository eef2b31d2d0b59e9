# Builds for other systems from x86-64 Linux, and runs there what an emulator can.
X86 := x86_64-unknown-linux-gnu
ARM := aarch64-unknown-linux-gnu
MACOS := aarch64-apple-darwin
MINGW := x86_64-pc-windows-gnu
MSVC := x86_64-pc-windows-msvc

CROSS := target/cross
# conda-forge has no standard library for MinGW, so Cargo builds one.
BUILD_STD := RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std,panic_unwind

export QEMU_LD_PREFIX ?= /usr/aarch64-linux-gnu
export WINEPREFIX := $(CURDIR)/$(CROSS)/wine
export WINEDEBUG ?= -all

.PHONY: check-systems lint-workflow wheels test-arm test-windows

check-systems: rust-for-$(ARM) rust-for-$(MACOS) rust-for-$(MSVC) .venv/ready
	$(WITH_TOOLS) cargo check --locked --workspace --all-features --target-dir $(CROSS) \
		--target $(ARM) --target $(MACOS) --target $(MSVC)

lint-workflow:
	$(WITH_TOOLS) hash actionlint shellcheck 2>/dev/null || $(CONDA_INSTALL) actionlint shellcheck
	$(WITH_TOOLS) actionlint .github/workflows/*.yml

wheels: wheel-$(X86) wheel-$(ARM) wheel-$(MACOS) wheel-$(MINGW)

# Zig links them all, and knows the older glibc.
wheel-%: rust-for-% .venv/has-wheels
	$(WITH_TOOLS) PATH="$(CURDIR)/$(BIN):$$PATH" $(if $(filter $(MINGW),$*),$(BUILD_STD)) \
		maturin build --locked --release --zig --target $* --target-dir $(CROSS)/wheels --out dist \
		$(if $(findstring linux,$*),--compatibility manylinux2014)

# The tests of Rust, C and C++, then a seeded report that must be the native one.
define test_under_emulator
	$(WITH_TOOLS) cargo test --locked $(CRATES) --all-features --tests --target $(TARGET) --target-dir $(CROSS) \
		--config 'target.$(TARGET).linker="$(GNU)-gcc"' --config 'target.$(TARGET).runner="$(EMULATOR)"'
	$(WITH_TOOLS) "$(CMAKE)" -S tests/c -B $(CROSS)/$@ --log-level=WARNING $(CMAKE_FLAGS) \
		-DCMAKE_C_COMPILER=$(GNU)-gcc -DCMAKE_CXX_COMPILER=$(GNU)-g++ -DCMAKE_CROSSCOMPILING_EMULATOR=$(EMULATOR)
	$(WITH_TOOLS) "$(CMAKE)" --build $(CROSS)/$@
	CTEST_OUTPUT_ON_FAILURE=1 "$(CMAKE)" --build $(CROSS)/$@ --target test
	$(EMULATOR) $(CROSS)/$@/report-ttt* | diff --strip-trailing-cr target/report.txt -
endef

target/report.txt: tests/c/report.c target/lib/libttt.a
	$(CC) -Iinclude $^ -o target/report
	target/report > $@

# The tests of pbrain-ttt start a program, which one under qemu cannot do.
test-arm: CRATES := -p ttt-core
test-arm: TARGET := $(ARM)
test-arm: GNU := aarch64-linux-gnu
test-arm: EMULATOR := qemu-aarch64
test-arm: CMAKE_FLAGS := -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64
test-arm: target/report.txt rust-for-$(ARM)
	$(call apt_install,$(EMULATOR) $(GNU)-g++,qemu-user g++-$(GNU))
	$(test_under_emulator)

# Wine's C runtime lacks what NumPy calls, and pyenv's Pythons are for Linux.
WINDOWS_PYTHON := WINEDLLOVERRIDES=ucrtbase=n,b env -u PYENV_ROOT wine $(CROSS)/python/python.exe
# These need a browser. Dask, too, is left out: its cluster hangs under Wine.
NEED_A_BROWSER := browser drawing study

test-windows: CRATES := -p ttt-core -p ttt-gomocup
test-windows: TARGET := $(MINGW)
test-windows: GNU := x86_64-w64-mingw32
test-windows: EMULATOR := wine
test-windows: CMAKE_FLAGS := -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=AMD64 -DCMAKE_EXE_LINKER_FLAGS=-static
# Under Wine, Python cannot start with a file as its output or errors, so it gets a pipe.
test-windows: private SHELL := bash
test-windows: private .SHELLFLAGS := -o pipefail -c
test-windows: private WITH_TOOLS += export $(BUILD_STD) &&
test-windows: target/report.txt $(CROSS)/wine/ready $(CROSS)/python/ready wheel-$(MINGW)
	$(test_under_emulator)
	$(WINDOWS_PYTHON) -m pip install --quiet --force-reinstall --no-index --no-warn-script-location dist/*-win_amd64.whl 2>&1 | cat
	$(WINDOWS_PYTHON) -m pytest tests/python -k "not dask" $(NEED_A_BROWSER:%=--ignore tests/python/play/test_%.py) 2>&1 | cat

# Pip leaves out colorama, since it asks this system what pytest needs.
$(CROSS)/python/ready: pyproject.toml | .venv/ready
	rm -rf $(@D)
	micromamba create -qy -p ./$(@D) --platform win-64 -c conda-forge python=3.11
	$(BIN)/python -m pip install --quiet --platform win_amd64 --python-version 3.11 --only-binary :all: \
		--target $(@D)/Lib/site-packages --group test colorama pip
	@touch $@

$(CROSS)/wine/ready: cross/bcryptprimitives.c
	$(call apt_install,wine x86_64-w64-mingw32-g++,wine wine64 g++-mingw-w64-x86-64-win32)
	mkdir -p $(@D)
	wine winecfg -v win10
	x86_64-w64-mingw32-gcc -shared -Wall -Wextra -Werror $< -o $(@D)/drive_c/windows/system32/bcryptprimitives.dll
	@touch $@

rust-for-$(MINGW):
	$(WITH_TOOLS) test -d "$$(rustc --print sysroot)/lib/rustlib/src" || \
		$(call install_rust,rust-src,component add rust-src)
