# Keeps a standalone library small, since it ships inside games and pages.
if(EMSCRIPTEN)
  set(for_size -Oz)
else()
  set(for_size $<$<CONFIG:Release>:-Os>)
  target_compile_options(carom PRIVATE $<$<CONFIG:Release>:-O2>)
endif()
if(NOT EMSCRIPTEN AND NOT WIN32)
  target_compile_options(carom PRIVATE -ffunction-sections -fdata-sections)
endif()

# The C interface, the formats and the drawing only move data, so size matters more than speed.
target_compile_options(carom_api PRIVATE ${for_size})
get_target_property(cold_sources carom SOURCES)
list(FILTER cold_sources INCLUDE REGEX "^(formats|render|overlay|ricochet|judge)/")
foreach(source IN LISTS cold_sources)
  cmake_path(GET source PARENT_PATH folder)
  string(MAKE_C_IDENTIFIER "in_${folder}" group)
  set_source_files_properties(
    ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/carom.dir/Unity/unity_${group}_cxx.cxx
    PROPERTIES COMPILE_OPTIONS ${for_size} SKIP_PRECOMPILE_HEADERS ON)
endforeach()
