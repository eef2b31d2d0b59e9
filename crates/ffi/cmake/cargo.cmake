# Has Cargo build `archive`. An archive needs no linker, so to build for another system Rust needs
# only that system's standard library. The rest is up to CMake's own toolchain.

find_program(TTT_CARGO cargo NO_CMAKE_FIND_ROOT_PATH
  HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin" "$ENV{USERPROFILE}/.cargo/bin")
if(NOT TTT_CARGO)
  message(FATAL_ERROR "ttt is built with Rust: install it, or set TTT_CARGO to cargo's path")
endif()

# Rust's name for the system that the C compiler builds for, or nothing if that is in doubt.
function(ttt_find_rust_target result)
  # Windows and macOS build for other processors with no change to CMAKE_SYSTEM_PROCESSOR.
  if(WIN32 AND CMAKE_C_COMPILER_ARCHITECTURE_ID)
    string(TOLOWER "${CMAKE_C_COMPILER_ARCHITECTURE_ID}" processor)
  elseif(APPLE AND CMAKE_OSX_ARCHITECTURES)
    set(processor "${CMAKE_OSX_ARCHITECTURES}")
  else()
    string(TOLOWER "${CMAKE_SYSTEM_PROCESSOR}" processor)
  endif()
  string(REGEX REPLACE "^(amd64|x64)$" x86_64 processor "${processor}")
  string(REGEX REPLACE "^arm64$" aarch64 processor "${processor}")

  set(target "")
  if(NOT (CMAKE_CROSSCOMPILING OR WIN32 OR APPLE))
    execute_process(COMMAND "${TTT_CARGO}" -vV OUTPUT_VARIABLE about)
    string(REGEX MATCH "host: ([^\n]+)" about "${about}")
    set(target "${CMAKE_MATCH_1}")
  elseif(CMAKE_SIZEOF_VOID_P EQUAL 8 AND processor MATCHES "^(x86_64|aarch64)$")
    if(MINGW)
      set(target ${processor}-pc-windows-gnu)
    elseif(CMAKE_SYSTEM_NAME STREQUAL "Windows")
      set(target ${processor}-pc-windows-msvc)
    elseif(CMAKE_SYSTEM_NAME STREQUAL "Darwin")
      set(target ${processor}-apple-darwin)
    elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_C_COMPILER MATCHES "musl")
      set(target ${processor}-unknown-linux-gnu)
    endif()
  endif()
  set(${result} "${target}" PARENT_SCOPE)
endfunction()

if(NOT TTT_RUST_TARGET)
  ttt_find_rust_target(found)
  if(NOT found)
    message(FATAL_ERROR "ttt cannot tell Rust's name for this system: "
      "set TTT_RUST_TARGET to one line of `rustc --print target-list`")
  endif()
  set(TTT_RUST_TARGET "${found}" CACHE STRING "The target that Cargo builds for" FORCE)
endif()

set(cargo_dir "${PROJECT_BINARY_DIR}/cargo")
if(TTT_RUST_TARGET MATCHES "msvc$")
  set(archive "${cargo_dir}/${TTT_RUST_TARGET}/release/ttt.lib")
else()
  set(archive "${cargo_dir}/${TTT_RUST_TARGET}/release/libttt.a")
endif()

# This runs in every build, since only Cargo knows all that the archive is made from.
add_custom_target(ttt_cargo
  COMMAND "${TTT_CARGO}" build --locked --release --package ttt-ffi
          --target ${TTT_RUST_TARGET} --target-dir "${cargo_dir}"
  BYPRODUCTS "${archive}"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  USES_TERMINAL VERBATIM)
