include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
grundy_find_linked_libraries(QUIET)
foreach(grundy_library IN LISTS grundy_linked_libraries)
  if(NOT TARGET ${grundy_library})
    set(grundy_FOUND FALSE)
    set(grundy_NOT_FOUND_MESSAGE
      "${grundy_library} is missing. grundy needs pkg-config, OpenMP, and the development files of fmt, GMP, "
      "Expat, Graphviz, libcsv, Lua 5.4, utf8proc, zlib and zstd.")
    string(JOIN "" grundy_NOT_FOUND_MESSAGE ${grundy_NOT_FOUND_MESSAGE})
    return()
  endif()
endforeach()
include(${CMAKE_CURRENT_LIST_DIR}/grundy-targets.cmake)
