# Finds what the static library needs at link time: for this build, and again for whoever uses the package.
macro(grundy_find_linked_libraries)
  foreach(grundy_package fmt Iconv OpenMP PkgConfig ZLIB)
    find_package(${grundy_package} ${ARGN})
  endforeach()
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(grundy_c_libraries ${ARGN} IMPORTED_TARGET expat gmp libcgraph libutf8proc libzstd)
    pkg_search_module(grundy_lua ${ARGN} IMPORTED_TARGET lua5.4 lua-5.4 lua54)
  endif()
  # libcsv has neither a CMake package nor a file for pkg-config.
  find_library(GRUNDY_CSV_LIBRARY csv)
  find_path(GRUNDY_CSV_INCLUDE_DIR csv.h)
  if(GRUNDY_CSV_LIBRARY AND GRUNDY_CSV_INCLUDE_DIR AND NOT TARGET libcsv::libcsv)
    add_library(libcsv::libcsv UNKNOWN IMPORTED)
    set_target_properties(libcsv::libcsv PROPERTIES
      IMPORTED_LOCATION ${GRUNDY_CSV_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${GRUNDY_CSV_INCLUDE_DIR})
  endif()
  set(grundy_linked_libraries libcsv::libcsv
    fmt::fmt Iconv::Iconv OpenMP::OpenMP_CXX PkgConfig::grundy_c_libraries PkgConfig::grundy_lua ZLIB::ZLIB)
endmacro()
