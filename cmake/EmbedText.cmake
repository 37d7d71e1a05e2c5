# embed_text(TARGET HEADER FUNCTION FILE...) builds text files into a target. HEADER declares
# `std::string_view FUNCTION(std::string_view name)`, which gives the file of that name, or nothing.
function(embed_text target header function)
  set(code "#include \"${header}\"\n\nstd::string_view ${function}(std::string_view name) {\n")
  foreach(file IN LISTS ARGN)
    get_filename_component(name ${file} NAME)
    file(READ ${file} text)
    string(APPEND code "  if (name == \"${name}\") return R\"embedded(${text})embedded\";\n")
  endforeach()
  # Written while configuring, so that the linter finds it without a build.
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${target}_text.cpp)
  file(CONFIGURE OUTPUT ${output} CONTENT "@code@  return {};\n}\n" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  target_sources(${target} PRIVATE ${output})
endfunction()
