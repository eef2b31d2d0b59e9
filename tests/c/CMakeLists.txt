# This folder's programs, on each library, for CTest. It is how they run on systems other than the
# Linux that test_programs.py needs.
cmake_minimum_required(VERSION 3.16)
project(tests C CXX)
enable_testing()
set(CMAKE_CXX_STANDARD 17)

set(root "${PROJECT_SOURCE_DIR}/../..")
# Windows looks for a DLL beside the program.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
add_subdirectory("${root}" ttt)

file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp)
foreach(source IN LISTS sources)
  get_filename_component(name "${source}" NAME_WE)
  foreach(library ttt static)
    add_executable(${name}-${library} "${source}")
    target_link_libraries(${name}-${library} PRIVATE ttt::${library})
    add_test(NAME ${name}-${library} COMMAND ${name}-${library} WORKING_DIRECTORY "${root}")
  endforeach()
endforeach()
