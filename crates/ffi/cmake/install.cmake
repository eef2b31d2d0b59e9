# Installs the libraries and headers, with files for CMake's find_package and for pkg-config.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# A folder inside the prefix is named from there, so that the prefix can be moved.
function(ttt_within_prefix result folder)
  get_filename_component(folder "${folder}" ABSOLUTE BASE_DIR "${CMAKE_INSTALL_PREFIX}")
  file(RELATIVE_PATH relative "${CMAKE_INSTALL_PREFIX}" "${folder}")
  if(relative MATCHES "^\\.\\.(/|$)")
    set(${result} "${folder}" PARENT_SCOPE)
  else()
    set(${result} "${relative}" PARENT_SCOPE)
  endif()
endfunction()
ttt_within_prefix(libdir "${CMAKE_INSTALL_LIBDIR}")
ttt_within_prefix(includedir "${CMAKE_INSTALL_INCLUDEDIR}")

install(DIRECTORY include/ DESTINATION "${includedir}")
install(FILES "${static}" DESTINATION "${libdir}")
install(TARGETS ttt_shared EXPORT ttt-shared
  LIBRARY DESTINATION "${libdir}" ARCHIVE DESTINATION "${libdir}" INCLUDES DESTINATION "${includedir}")
install(EXPORT ttt-shared NAMESPACE ttt:: DESTINATION "${libdir}/cmake/ttt")

configure_file("${CMAKE_CURRENT_LIST_DIR}/ttt-config.cmake.in" ttt-config.cmake @ONLY)
# A release serves every program written for an earlier one, whatever the major version.
write_basic_package_version_file(ttt-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/ttt-config.cmake" "${PROJECT_BINARY_DIR}/ttt-config-version.cmake"
  DESTINATION "${libdir}/cmake/ttt")

if(IS_ABSOLUTE "${libdir}")
  set(pc_prefix "${CMAKE_INSTALL_PREFIX}")
else()
  string(REGEX REPLACE "[^/]+" ".." up "${libdir}/pkgconfig")
  set(pc_prefix "\${pcfiledir}/${up}")
endif()
foreach(name libdir includedir)
  set(pc_${name} "${${name}}")
  if(NOT IS_ABSOLUTE "${${name}}")
    string(PREPEND pc_${name} "\${prefix}/")
  endif()
endforeach()
foreach(name pc_prefix pc_libdir pc_includedir)
  string(REGEX REPLACE "[\\ \"#']" "\\\\\\0" ${name} "${${name}}")
endforeach()
list(JOIN system_libs " -l" pc_libs)
configure_file("${CMAKE_CURRENT_LIST_DIR}/ttt.pc.in" ttt.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/ttt.pc" DESTINATION "${libdir}/pkgconfig")
