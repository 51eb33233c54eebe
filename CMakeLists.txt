cmake_minimum_required(VERSION 3.22)
project(carom VERSION 0.1.0 DESCRIPTION "Exact solver and level-design tool for grid puzzles"
        LANGUAGES CXX)

option(CAROM_BUILD_CLI "Build the carom command" ${PROJECT_IS_TOP_LEVEL})
option(CAROM_BUILD_C "Build and install the C library" ${PROJECT_IS_TOP_LEVEL})
option(CAROM_BUILD_TESTS "Build the tests" OFF)
option(CAROM_BUILD_BENCH "Build the benchmarks" OFF)
option(CAROM_BUILD_FUZZ "Build the libFuzzer targets (needs Clang)" OFF)
option(CAROM_BUILD_PYTHON "Build the Python module" OFF)
option(CAROM_CODECS "Read and write PNG and Tiled files (libpng, Cairo, pugixml, zlib, zstd)" ON)
option(CAROM_STANDALONE "Link only the system's own libraries: no codecs, and one vector width" OFF)
option(CAROM_UNITY "Compile each folder as one unit, which halves a full build" ON)
option(CAROM_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
if(EMSCRIPTEN)
  set(CAROM_STANDALONE ON)
endif()
if(EMSCRIPTEN OR CAROM_BUILD_PYTHON)
  set(CAROM_BUILD_C OFF)
endif()
if(MINGW)
  # MinGW's own libraries are no part of Windows.
  add_link_options(-static)
  # GCC trusts an inline function to spare the registers that its own copy does, but the linker may
  # keep another file's copy.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fno-ipa-ra>)
endif()

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/FrontEnd.cmake)

# Gives one of the project's own targets its warnings and a view of the private headers.
function(carom_configure target)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${target} PRIVATE ${CAROM_PRIVATE_LIBRARIES})
  target_compile_definitions(${target} PRIVATE CAROM_CODECS=$<BOOL:${CAROM_CODECS}>)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers
                           $<$<BOOL:${CAROM_WERROR}>:-Werror>)
    # Arm would fuse a multiply and an add, and a seed might then give other levels.
    target_compile_options(${target} PRIVATE -ffp-contract=off)
  endif()
  if(WIN32)
    target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN)
  endif()
  # GCC 12 reports overlaps and overflows that cannot happen in std::string (bug 105329).
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-stringop-overflow
                           -Wno-stringop-overread -Wno-array-bounds)
    # It also takes each source file of a unit for a header.
    target_compile_options(${target} PRIVATE -Wno-subobject-linkage -Wno-psabi)
    # In an unoptimised build fmt turns on -Og. That leaks from a precompiled header, and the
    # intrinsics then do not compile.
    target_compile_options(${target} PRIVATE
                           "$<$<NOT:$<CONFIG:Release,RelWithDebInfo,MinSizeRel>>:-DFMT_GCC_PRAGMA(x)=>")
  endif()
endfunction()

# Parsing these takes a third of the time of most files, so the large targets precompile them.
set(CAROM_COMMON_HEADERS <algorithm> <array> <atomic> <chrono> <cmath> <filesystem> <functional>
    <map> <memory> <numeric> <optional> <span> <string> <thread> <vector> <fmt/format.h>)

# Most files spend their time on the same templates, so each folder's are compiled together. Names
# that are private to a file must therefore differ within a folder.
function(carom_unite target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${CAROM_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    # Highway includes its files again by name, and GCC cannot compile its intrinsics unoptimised
    # after a precompiled header.
    file(STRINGS ${source} vector_code REGEX "hwy/foreach_target.h")
    if(vector_code)
      set_source_files_properties(${source} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
    elseif(NOT source IN_LIST ARGN)
      get_filename_component(folder ${source} DIRECTORY)
      string(MAKE_C_IDENTIFIER "in_${folder}" group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()

add_subdirectory(src)
if(CAROM_BUILD_CLI)
  add_subdirectory(cli)
endif()
if(CAROM_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(PROJECT_IS_TOP_LEVEL AND NOT CAROM_BUILD_PYTHON)
  add_subdirectory(tests/portable)
endif()
if(CAROM_BUILD_BENCH)
  add_subdirectory(bench)
endif()
if(CAROM_BUILD_FUZZ)
  add_subdirectory(fuzz)
endif()
if(CAROM_BUILD_PYTHON)
  add_subdirectory(python)
elseif(EMSCRIPTEN AND PROJECT_IS_TOP_LEVEL)
  add_subdirectory(web/core)
else()
  include(cmake/Install.cmake)
endif()
