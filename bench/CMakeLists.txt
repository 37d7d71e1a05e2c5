# Benchmarks may use the library's internals.
add_executable(papers_bench papers.cpp)
target_include_directories(papers_bench PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(papers_bench PRIVATE hymm fmt::fmt)

add_executable(library_bench library.cpp)
target_link_libraries(library_bench PRIVATE hymm fmt::fmt)

find_package(benchmark REQUIRED)
add_executable(multiply_bench multiply.cpp)
target_include_directories(multiply_bench PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(multiply_bench PRIVATE hymm benchmark::benchmark PkgConfig::highway)
set_target_properties(multiply_bench PROPERTIES UNITY_BUILD OFF)
