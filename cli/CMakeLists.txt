find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(grundy_cli ${sources})
set_target_properties(grundy_cli PROPERTIES OUTPUT_NAME grundy)
grundy_warnings(grundy_cli)
target_compile_definitions(grundy_cli PRIVATE GRUNDY_VERSION="${PROJECT_VERSION}")
target_link_libraries(grundy_cli PRIVATE grundy::grundy CLI11::CLI11 fmt::fmt)
