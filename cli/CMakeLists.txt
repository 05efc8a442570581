pkg_check_modules(edit REQUIRED IMPORTED_TARGET libedit)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(grundy_commands STATIC ${sources})
grundy_warnings(grundy_commands)
grundy_compile_by_folder(grundy_commands)
grundy_optimise_less(grundy_commands)
target_compile_definitions(grundy_commands PUBLIC GRUNDY_VERSION="${PROJECT_VERSION}")
target_link_libraries(grundy_commands
  PUBLIC grundy::grundy fmt::fmt
  PRIVATE PkgConfig::edit)

add_executable(grundy_cli main.cpp)
set_target_properties(grundy_cli PROPERTIES OUTPUT_NAME grundy)
grundy_warnings(grundy_cli)
target_link_libraries(grundy_cli PRIVATE grundy_commands)

add_executable(write-manuals manuals/main.cpp)
grundy_warnings(write-manuals)
target_include_directories(write-manuals PRIVATE .)
target_link_libraries(write-manuals PRIVATE grundy_commands)
add_custom_command(OUTPUT grundy.1 grundy.bash _grundy COMMAND write-manuals DEPENDS write-manuals)
add_custom_target(grundy_manuals ALL DEPENDS grundy.1 grundy.bash _grundy)

set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
if(MPI_CXX_FOUND)
  add_executable(grundy-mpi mpi/main.cpp mpi/world.cpp)
  grundy_warnings(grundy-mpi)
  target_include_directories(grundy-mpi PRIVATE .)
  target_link_libraries(grundy-mpi PRIVATE grundy_commands MPI::MPI_CXX)
endif()
