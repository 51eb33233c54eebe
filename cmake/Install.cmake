include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/carom)

install(TARGETS carom EXPORT carom-targets)
if(CAROM_BUILD_C)
  install(TARGETS carom_c carom_api EXPORT carom-targets)

  # The paths are relative, so that the package works wherever it is moved.
  file(RELATIVE_PATH pc_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
  file(RELATIVE_PATH pc_libdir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
  file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  if(NOT CAROM_STANDALONE)
    set(pc_requires "libhwy fmt")
  endif()
  if(CAROM_CODECS)
    string(APPEND pc_requires " libpng zlib pugixml libzstd cairo fontconfig")
  endif()
  set(pc_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER pc_runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m|pthread)$")
  list(TRANSFORM pc_runtime PREPEND -l)
  list(JOIN pc_runtime " " pc_runtime)
  configure_file(cmake/carom.pc.in carom.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/carom.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()
install(DIRECTORY include/carom TYPE INCLUDE)
install(FILES schema/level.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/carom)
install(EXPORT carom-targets NAMESPACE carom:: DESTINATION ${package_dir})

configure_package_config_file(cmake/carom-config.cmake.in carom-config.cmake
                              INSTALL_DESTINATION ${package_dir})
write_basic_package_version_file(carom-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/carom-config.cmake
              ${PROJECT_BINARY_DIR}/carom-config-version.cmake cmake/FindCaromZstd.cmake
              cmake/FindCaromCairo.cmake
        DESTINATION ${package_dir})
