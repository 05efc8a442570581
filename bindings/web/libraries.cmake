# Under Emscripten, stands in for cmake/dependencies.cmake: the libraries are those that libraries.sh has made.
set(GRUNDY_WEB_LIBRARIES "" CACHE PATH "The folder that libraries.sh has filled")

# MEMORY64=2 compiles with 64-bit `long` and `size_t`, as the native tool has them, and then lowers the memory to
# 32 bits, which all browsers run.
add_compile_options(-sMEMORY64=2 -fwasm-exceptions -Wno-pass-failed)
add_compile_options(-include${CMAKE_CURRENT_LIST_DIR}/engine/pointer_iterators.hpp)
add_link_options(-sMEMORY64=2 -fwasm-exceptions -Wno-version-check)

add_library(grundy_web_libraries INTERFACE)
target_include_directories(grundy_web_libraries SYSTEM INTERFACE ${GRUNDY_WEB_LIBRARIES}/include)
target_compile_definitions(grundy_web_libraries INTERFACE
  BOOST_NO_CXX98_FUNCTION_BASE EIGEN_MPL2_ONLY FMT_CONSTEVAL=)
file(GLOB archives ${GRUNDY_WEB_LIBRARIES}/lib/*.a)
target_link_libraries(grundy_web_libraries INTERFACE ${archives})
foreach(name Boost::headers Eigen3::Eigen nlohmann_json::nlohmann_json)
  add_library(${name} ALIAS grundy_web_libraries)
endforeach()
set(grundy_engine_libraries grundy_web_libraries)
