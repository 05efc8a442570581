find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

set(GRUNDY_PYTHON_PACKAGE ${PROJECT_BINARY_DIR}/python/grundy CACHE PATH "The folder that gets the compiled module")

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
Python_add_library(grundy_python MODULE WITH_SOABI ${sources})
grundy_warnings(grundy_python)
grundy_compile_by_folder(grundy_python)
grundy_optimise_less(grundy_python)
target_link_libraries(grundy_python PRIVATE grundy::grundy pybind11::headers)
target_compile_definitions(grundy_python PRIVATE GRUNDY_VERSION="${PROJECT_VERSION}")
set_target_properties(grundy_python PROPERTIES
  OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${GRUNDY_PYTHON_PACKAGE} CXX_VISIBILITY_PRESET hidden)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_link_options(grundy_python PRIVATE LINKER:--exclude-libs,ALL)
endif()

# With links to the Python sources, the build folder holds a package that can be imported. A wheel has its own copies.
if(GRUNDY_PYTHON_PACKAGE STREQUAL ${PROJECT_BINARY_DIR}/python/grundy)
  file(GLOB modules CONFIGURE_DEPENDS grundy/*.py grundy/*.pyi grundy/py.typed)
  file(MAKE_DIRECTORY ${GRUNDY_PYTHON_PACKAGE})
  foreach(module IN LISTS modules)
    cmake_path(GET module FILENAME name)
    file(CREATE_LINK ${module} ${GRUNDY_PYTHON_PACKAGE}/${name} SYMBOLIC)
  endforeach()
endif()

if(GRUNDY_BUILD_TESTS)
  add_test(NAME python COMMAND Python::Interpreter -B -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/tests)
  set_tests_properties(python PROPERTIES ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python)
endif()
