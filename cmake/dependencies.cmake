# Finds what the static library needs at link time: for this build, and again for whoever uses the package.
macro(grundy_find_linked_libraries)
  foreach(grundy_package fmt Iconv OpenMP PkgConfig ZLIB)
    find_package(${grundy_package} ${ARGN})
  endforeach()
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(grundy_c_libraries ${ARGN} IMPORTED_TARGET gmp libcgraph libzstd)
    pkg_search_module(grundy_lua ${ARGN} IMPORTED_TARGET lua5.4 lua-5.4 lua54)
  endif()
  set(grundy_linked_libraries
    fmt::fmt Iconv::Iconv OpenMP::OpenMP_CXX PkgConfig::grundy_c_libraries PkgConfig::grundy_lua ZLIB::ZLIB)
endmacro()
