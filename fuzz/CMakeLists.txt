# Fuzzers of the parsers that hymm has of its own. They need clang: use the preset `fuzz`.
add_custom_target(fuzzers)

function(add_fuzzer name)
  add_executable(${name}_fuzzer ${name}_fuzzer.cpp)
  target_include_directories(${name}_fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/include
                             ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${name}_fuzzer PRIVATE fmt::fmt ${ARGN})
  target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers ${name}_fuzzer)
endfunction()

add_fuzzer(table hymm_core hymm_io)
add_fuzzer(ts hymm_core hymm_io)
add_fuzzer(wav hymm_core hymm_io)
add_fuzzer(model hymm)
