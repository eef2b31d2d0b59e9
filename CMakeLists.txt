# The C library, as ttt::ttt and ttt::static. docs/c.md says how to install it, or to vendor it.
cmake_minimum_required(VERSION 3.16)
if(TARGET ttt::ttt)
  return()
endif()

file(STRINGS Cargo.toml version REGEX "^version = ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(ttt VERSION ${version} LANGUAGES C
  DESCRIPTION "Tic-tac-toe and k-in-a-row on any board, with O(1) moves")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Cargo.toml include/ttt.h)

include(crates/ffi/cmake/cargo.cmake)
include(crates/ffi/cmake/libraries.cmake)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)
option(TTT_INSTALL "Install ttt's libraries and headers" ${is_top_level})
if(TTT_INSTALL)
  include(crates/ffi/cmake/install.cmake)
endif()
