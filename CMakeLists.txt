cmake_minimum_required(VERSION 3.22)
project(grundy VERSION 0.1.0 DESCRIPTION "An exact analyser of combinatorial games" LANGUAGES CXX)

option(GRUNDY_BUILD_TOOL "Build the command-line tool" ${PROJECT_IS_TOP_LEVEL})
option(GRUNDY_INSTALL "Add the rules to install and to package" ${PROJECT_IS_TOP_LEVEL})
option(GRUNDY_BUILD_TESTS "Build the tests, examples, studies and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(GRUNDY_ENGINE_ONLY "Build only grundy::engine, which needs no Graphviz, Cairo or zstd" OFF)
option(GRUNDY_UNITY_BUILD "Compile the files of each folder as one, which is much faster" ON)
option(GRUNDY_WARNINGS_AS_ERRORS "Fail on any compiler warning" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  # -O3 builds a third slower and gains nothing measurable here.
  string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
endif()
set(CMAKE_CXX_EXTENSIONS OFF)

# The warnings of the project's own targets.
function(grundy_warnings target)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
    # GCC 12 reports impossible overlaps inside std::string (its bug 105329).
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
    $<$<BOOL:${GRUNDY_WARNINGS_AS_ERRORS}>:-Werror>)
endfunction()

# Most of a file's compile time goes into the headers and templates that it shares with its neighbours.
function(grundy_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${GRUNDY_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  # GCC takes a file that is included for a header, where a member from an unnamed namespace would be a fault.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()

# For code that no search runs: -O1 builds in two thirds of the time.
function(grundy_optimise_less target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endfunction()

include(cmake/dependencies.cmake)
if(EMSCRIPTEN)
  include(bindings/web/libraries.cmake)
else()
  grundy_find_engine_libraries(REQUIRED)
endif()
if(GRUNDY_ENGINE_ONLY)
  set(GRUNDY_BUILD_TOOL OFF)
  set(GRUNDY_BUILD_TESTS OFF)
else()
  grundy_find_optional_libraries(REQUIRED)
endif()
add_subdirectory(lib)
if(GRUNDY_BUILD_TOOL OR GRUNDY_BUILD_TESTS)
  add_subdirectory(cli)
endif()
if(EMSCRIPTEN)
  add_subdirectory(bindings/web)
endif()
if(GRUNDY_INSTALL)
  include(cmake/install.cmake)
endif()
if(GRUNDY_BUILD_TESTS)
  enable_testing()
  add_subdirectory(analyses)
  add_subdirectory(examples)
  add_subdirectory(tests)
endif()
