cmake_minimum_required(VERSION 3.22)
project(hymm VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Learns a small vocabulary of words, characters or gestures from a few examples")

option(HYMM_TESTS "Build the unit tests" OFF)
option(HYMM_BENCHMARKS "Build the benchmarks" OFF)
option(HYMM_FUZZERS "Build the fuzzers" OFF)
option(HYMM_PYTHON "Build the Python package, in build/python" OFF)
option(HYMM_WERROR "Treat warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Highway picks each kernel's instructions at run time, so there is no -march here.
add_compile_options(-Wall -Wextra -Wshadow -Wno-sign-compare -Wno-missing-field-initializers
                    -fno-math-errno -fno-semantic-interposition $<$<BOOL:${HYMM_WERROR}>:-Werror>)
# GCC 12 sees an uninitialised string in any nested aggregate that has one.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
add_link_options(LINKER:--as-needed)

include(cmake/Dependencies.cmake)
include(cmake/EmbedText.cmake)
add_subdirectory(src)
add_subdirectory(apps)

if(HYMM_PYTHON)
  add_subdirectory(python)
endif()
if(NOT SKBUILD)
  include(cmake/Install.cmake)
endif()
if(HYMM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(HYMM_FUZZERS)
  add_subdirectory(fuzz)
endif()
if(HYMM_BENCHMARKS)
  add_subdirectory(bench)
endif()
