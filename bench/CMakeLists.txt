# Benchmarks may use the library's internals.
add_executable(papers_bench papers.cpp)
target_include_directories(papers_bench PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(papers_bench PRIVATE hymm fmt::fmt)
