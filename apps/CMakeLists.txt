find_package(CLI11 REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
pkg_check_modules(portaudio REQUIRED IMPORTED_TARGET portaudio-2.0)

# What the verbs of both programs share.
set(shared_sources cli/arguments.cpp cli/output.cpp cli/progress_bar.cpp cli/dispatch.cpp)
list(TRANSFORM shared_sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
add_library(hymm_cli_support STATIC ${shared_sources})
target_include_directories(hymm_cli_support PUBLIC .)
target_link_libraries(hymm_cli_support PUBLIC hymm fmt::fmt
                      PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
list(REMOVE_ITEM cli_sources ${shared_sources})
add_executable(hymm_cli ${cli_sources})
target_link_libraries(hymm_cli PRIVATE hymm_cli_support)
set_target_properties(hymm_cli PROPERTIES OUTPUT_NAME hymm)

# The microphone and HTTP libraries would double the start-up time of every verb, so `hymm` hands
# the verbs that need them to this second program.
file(GLOB live_sources CONFIGURE_DEPENDS live/*.cpp studio/*.cpp)
add_executable(hymm_live ${live_sources})
target_link_libraries(hymm_live PRIVATE hymm_cli_support PkgConfig::httplib PkgConfig::portaudio
                      nlohmann_json::nlohmann_json)
file(GLOB studio_page CONFIGURE_DEPENDS studio/page/*.html studio/page/*.css studio/page/*.js
     studio/page/*.svg)
set(report_page ${PROJECT_SOURCE_DIR}/src/evaluation/page)
embed_text(hymm_live studio/page_files.h hymm::studio::page_file ${studio_page}
           ${report_page}/dom.js ${report_page}/theme.css)
set_target_properties(hymm_live PROPERTIES OUTPUT_NAME hymm-live)
