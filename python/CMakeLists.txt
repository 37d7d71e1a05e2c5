find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
                OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
nanobind_add_module(hymm_python NOSTRIP NB_SUPPRESS_WARNINGS ${sources})
target_link_libraries(hymm_python PRIVATE hymm)
target_link_options(hymm_python PRIVATE LINKER:--exclude-libs,ALL)
if(TARGET nanobind-static)
  target_compile_options(nanobind-static PRIVATE -w)
endif()

# build/python holds the whole package, so that it can be imported without being installed.
set(package ${CMAKE_CURRENT_BINARY_DIR}/hymm)
set_target_properties(hymm_python PROPERTIES OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB modules CONFIGURE_DEPENDS hymm/*.py hymm/*.pyi hymm/py.typed)
foreach(module IN LISTS modules)
  cmake_path(GET module FILENAME name)
  file(CREATE_LINK ${module} ${package}/${name} SYMBOLIC)
endforeach()

if(SKBUILD)
  install(TARGETS hymm_python LIBRARY DESTINATION hymm)
  # The programs themselves, with no Python between the shell and them.
  install(TARGETS hymm_cli hymm_live RUNTIME DESTINATION ${SKBUILD_SCRIPTS_DIR})
endif()
