find_package(Boost 1.74 CONFIG REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(nlohmann_json REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(grundy STATIC ${sources})
add_library(grundy::grundy ALIAS grundy)
grundy_warnings(grundy)
grundy_compile_by_folder(grundy)
target_compile_features(grundy PUBLIC cxx_std_20)
target_include_directories(grundy PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  PRIVATE src ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(grundy PRIVATE ${grundy_linked_libraries}
  $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:Eigen3::Eigen> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
include(src/diagram/explorer/embed.cmake)
target_compile_definitions(grundy PRIVATE EIGEN_DONT_PARALLELIZE)
# Without optimisation, a pragma in fmt 9 breaks the intrinsics that Eigen includes after it.
set_source_files_properties(src/chance/factors.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
