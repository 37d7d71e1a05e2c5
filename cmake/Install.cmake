# What `cmake --install` and CPack lay out: both programs, the headers, and the CMake package.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# Outside projects link a shared library of the same objects, and so need none of hymm's own
# dependencies to build. The programs keep the static one, which starts faster.
get_target_property(objects hymm SOURCES)
get_target_property(dependencies hymm LINK_LIBRARIES)
add_library(hymm_shared SHARED ${objects})
target_link_libraries(hymm_shared PRIVATE ${dependencies})
target_link_options(hymm_shared PRIVATE LINKER:-Bsymbolic-functions)
target_include_directories(hymm_shared INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(hymm_shared INTERFACE cxx_std_20)
set_target_properties(
  hymm_shared PROPERTIES OUTPUT_NAME hymm EXPORT_NAME hymm VERSION ${PROJECT_VERSION}
                         SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/hymm)
write_basic_package_version_file(hymm-config-version.cmake COMPATIBILITY SameMinorVersion)
install(TARGETS hymm_cli hymm_live)
install(TARGETS hymm_shared EXPORT hymm)
install(DIRECTORY include/hymm TYPE INCLUDE)
install(EXPORT hymm NAMESPACE hymm:: FILE hymm-config.cmake DESTINATION ${package_dir})
install(FILES ${PROJECT_BINARY_DIR}/hymm-config-version.cmake DESTINATION ${package_dir})
install(DIRECTORY docs/ TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The hymm project")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
      "The hymm command, and the C++ library with its headers and CMake package.")
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS ffmpeg)  # for m4a and WebM
  include(CPack)
endif()
