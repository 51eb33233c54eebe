# Keeps a standalone library small, since it ships inside games and pages.
if(EMSCRIPTEN)
  set(for_size -Oz)
  target_compile_options(carom PRIVATE -Os)
else()
  set(for_size $<$<CONFIG:Release>:-Os>)
  target_compile_options(carom PRIVATE $<$<CONFIG:Release>:-O2>)
endif()
if(NOT EMSCRIPTEN AND NOT WIN32)
  target_compile_options(carom PRIVATE -ffunction-sections -fdata-sections)
endif()

function(carom_compile_folders folders option)
  get_target_property(sources carom SOURCES)
  list(FILTER sources INCLUDE REGEX "^(${folders})/")
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER "in_${folder}" group)
    set_source_files_properties(
      ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/carom.dir/Unity/unity_${group}_cxx.cxx
      PROPERTIES COMPILE_OPTIONS ${option} SKIP_PRECOMPILE_HEADERS ON)
  endforeach()
endfunction()

# The C interface, the formats and the drawing only move data, so size matters more than speed.
target_compile_options(carom_api PRIVATE ${for_size})
carom_compile_folders("formats|render|overlay|ricochet|judge" ${for_size})
if(EMSCRIPTEN)
  # This is the search that a page waits for.
  carom_compile_folders(solve/robots -O3)
endif()
