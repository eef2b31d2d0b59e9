# Makes ttt::static and ttt::ttt from Cargo's `archive`.

# What Rust's standard library calls.
if(WIN32)
  set(system_libs ntdll userenv ws2_32 dbghelp)
elseif(APPLE OR ANDROID)
  set(system_libs m)
else()
  set(system_libs pthread ${CMAKE_DL_LIBS} m)
endif()

# With MSVC, ttt.lib is the import library of the DLL.
if(archive MATCHES "lib$")
  set(static_name ttt_static.lib)
else()
  set(static_name libttt.a)
endif()
set(static "${PROJECT_BINARY_DIR}/${static_name}")

if(WIN32 OR APPLE)
  add_custom_command(OUTPUT "${static}" DEPENDS "${archive}"
    COMMAND "${CMAKE_COMMAND}" -E copy "${archive}" "${static}"
    VERBATIM)
else()
  # The archive also exports Rust's runtime, which clashes with any other Rust library's. Once it is
  # one object, and in no group that a linker would merge with theirs, that can be hidden.
  add_custom_command(OUTPUT "${static}" DEPENDS "${archive}" BYPRODUCTS ttt.o
    COMMAND "${CMAKE_LINKER}" -r -u ttt_new "${archive}" -o ttt.o
    COMMAND "${CMAKE_OBJCOPY}" --strip-debug -R .group -R .llvmbc -R .llvmcmd
            --wildcard --keep-global-symbol=ttt_* ttt.o
    COMMAND "${CMAKE_AR}" rcs "${static}" ttt.o
    VERBATIM)
endif()
add_custom_target(ttt_static DEPENDS "${static}")
add_dependencies(ttt_static ttt_cargo)

add_library(ttt::static STATIC IMPORTED GLOBAL)
add_dependencies(ttt::static ttt_static)
set_target_properties(ttt::static PROPERTIES
  IMPORTED_LOCATION "${static}"
  INTERFACE_INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}/include"
  INTERFACE_LINK_LIBRARIES "${system_libs}")

# The shared library is the static one, linked. CMake wants a source for it all the same.
set(source "${PROJECT_BINARY_DIR}/shared.c")
file(GENERATE OUTPUT "${source}" CONTENT "#include <ttt.h>\n")
add_library(ttt_shared SHARED "${source}")
add_library(ttt::ttt ALIAS ttt_shared)
target_link_libraries(ttt_shared PRIVATE ttt::static)
target_include_directories(ttt_shared PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
# The ABI number stays 0, since no release breaks a program that was built on an earlier one.
set_target_properties(ttt_shared PROPERTIES OUTPUT_NAME ttt EXPORT_NAME ttt SOVERSION 0)

file(STRINGS "${PROJECT_SOURCE_DIR}/include/ttt.h" declarations REGEX "^[a-z].*ttt_[a-z_]+\\(")
string(REGEX MATCHALL "ttt_[a-z_]+\\(" names "${declarations}")
string(REPLACE "(" "\n" names ${names})
set(exports "${PROJECT_BINARY_DIR}/ttt.def")

if(WIN32)
  file(GENERATE OUTPUT "${exports}" CONTENT "EXPORTS\n${names}")
  target_sources(ttt_shared PRIVATE "${exports}")
  set_target_properties(ttt_shared PROPERTIES PREFIX "")
  if(MINGW)
    target_link_options(ttt_shared PRIVATE -static-libgcc LINKER:--gc-sections,--strip-debug)
  endif()
elseif(APPLE)
  string(REGEX REPLACE "[^\n]+" "_\\0" names "${names}")
  file(GENERATE OUTPUT "${exports}" CONTENT "${names}")
  target_link_options(ttt_shared PRIVATE "LINKER:-u,_ttt_new,-dead_strip,-exported_symbols_list,${exports}")
else()
  target_link_options(ttt_shared PRIVATE LINKER:-u,ttt_new,--gc-sections)
endif()
