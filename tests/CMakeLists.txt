find_package(GTest REQUIRED)
find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)
pkg_check_modules(kissfft REQUIRED IMPORTED_TARGET kissfft-float)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_support PUBLIC hymm fmt::fmt GTest::gmock GTest::gtest_main
                      ${RAPIDCHECK_LIBRARY} PkgConfig::highway PkgConfig::kissfft
                      PkgConfig::sndfile PkgConfig::leptonica Eigen3::Eigen)

# One program per folder of *_test.cpp files.
add_custom_target(unit_tests)
foreach(folder core kernels io frontend hmm learners recognizer evaluation threads)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  if(sources)
    add_executable(${folder}_test ${sources})
    target_link_libraries(${folder}_test PRIVATE test_support)
    target_compile_options(${folder}_test PRIVATE -O0)
    add_dependencies(unit_tests ${folder}_test)
    add_test(NAME ${folder} COMMAND ${folder}_test --gtest_brief=1)
    set_tests_properties(${folder} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1 max_success=50")
  endif()
endforeach()
