find_package(Boost 1.74 CONFIG REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(Iconv REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenMP REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(cgraph REQUIRED IMPORTED_TARGET libcgraph)
pkg_check_modules(gmp REQUIRED IMPORTED_TARGET gmp)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_search_module(lua REQUIRED IMPORTED_TARGET lua5.4 lua-5.4 lua54)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(grundy STATIC ${sources})
add_library(grundy::grundy ALIAS grundy)
grundy_warnings(grundy)
target_compile_features(grundy PUBLIC cxx_std_20)
target_include_directories(grundy PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
target_link_libraries(grundy PRIVATE
  Boost::headers Eigen3::Eigen fmt::fmt Iconv::Iconv nlohmann_json::nlohmann_json OpenMP::OpenMP_CXX 
  PkgConfig::cgraph PkgConfig::gmp PkgConfig::lua PkgConfig::zstd ZLIB::ZLIB)
include(src/render/explorer/embed.cmake)
target_compile_definitions(grundy PRIVATE EIGEN_DONT_PARALLELIZE)
target_precompile_headers(grundy PRIVATE
  <algorithm> <chrono> <functional> <map> <memory> <mutex> <optional> <ranges> <set> <span> <string> <vector>
  <fmt/core.h>)
