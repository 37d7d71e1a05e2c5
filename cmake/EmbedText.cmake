# embed_text(TARGET HEADER FUNCTION FILE...) builds text files into a target. HEADER declares
# `std::string_view FUNCTION(std::string_view name)`, which gives the file of that name, or nothing.
function(embed_text target header function)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${target}_text.cpp)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -Doutput=${output} -Dheader=${header} -Dfunction=${function}
            "-Dfiles=${ARGN}" -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
  set(code "#include \"${header}\"\n\nstd::string_view ${function}(std::string_view name) {\n")
  foreach(file IN LISTS files)
    get_filename_component(name ${file} NAME)
    file(READ ${file} text)
    string(APPEND code "  if (name == \"${name}\") return R\"embedded(${text})embedded\";\n")
  endforeach()
  file(WRITE ${output} "${code}  return {};\n}\n")
endif()
