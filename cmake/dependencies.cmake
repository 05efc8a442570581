# Finds what the static libraries need at link time: for this build, and again for whoever uses the package.
macro(grundy_find_engine_libraries)
  foreach(grundy_package fmt Iconv PkgConfig Threads ZLIB)
    find_package(${grundy_package} ${ARGN})
  endforeach()
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(grundy_c_libraries ${ARGN} IMPORTED_TARGET expat gmp libutf8proc)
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
  set(grundy_engine_libraries libcsv::libcsv
    fmt::fmt Iconv::Iconv PkgConfig::grundy_c_libraries PkgConfig::grundy_lua Threads::Threads ZLIB::ZLIB)
endmacro()

# What grundy::grundy needs besides.
macro(grundy_find_optional_libraries)
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(grundy_graphviz_and_zstd ${ARGN} IMPORTED_TARGET libcgraph libzstd)
  endif()
  set(grundy_optional_libraries PkgConfig::grundy_graphviz_and_zstd)
endmacro()
