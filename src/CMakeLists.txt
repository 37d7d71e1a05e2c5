add_library(hymm STATIC)
target_include_directories(hymm PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_compile_features(hymm PUBLIC cxx_std_20)

# A layer is a folder of sources and the outside libraries that it alone may use.
function(add_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_library(hymm_${name} OBJECT ${sources})
  target_include_directories(hymm_${name} PRIVATE . ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(hymm_${name} PRIVATE fmt::fmt ${ARGN})
  target_sources(hymm PRIVATE $<TARGET_OBJECTS:hymm_${name}>)
  target_link_libraries(hymm PRIVATE fmt::fmt ${ARGN})
endfunction()

add_layer(core Threads::Threads PkgConfig::xxhash nlohmann_json::nlohmann_json)
add_layer(kernels PkgConfig::highway)
add_layer(io PkgConfig::sndfile PkgConfig::mpg123 PkgConfig::png PkgConfig::jpeg
          PkgConfig::leptonica PkgConfig::exif ${CSV_LIBRARY} nlohmann_json::nlohmann_json)
add_layer(frontend PkgConfig::soxr PkgConfig::leptonica)
add_layer(hmm)
add_layer(learners Eigen3::Eigen)
add_layer(recognizer PkgConfig::utf8proc)
add_layer(evaluation nlohmann_json::nlohmann_json)

file(GLOB report_page CONFIGURE_DEPENDS evaluation/page/*.css evaluation/page/*.js)
embed_text(hymm_evaluation evaluation/page_files.h hymm::evaluation::page_file ${report_page})

target_compile_definitions(hymm_core PRIVATE HYMM_VERSION="${PROJECT_VERSION}")
# Highway includes each kernel file once per CPU target, which a unity build cannot do.
set_target_properties(hymm_kernels PROPERTIES UNITY_BUILD OFF)
target_compile_options(hymm_kernels PRIVATE -O3)
