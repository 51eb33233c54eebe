set(CAROM_GTEST_SOURCE "" CACHE PATH "GoogleTest's source, where its libraries suit another system")

# Tests spend their time in the library, so they are compiled for a quick build.
add_compile_options(-O0 $<$<BOOL:${MINGW}>:-Wa,-mbig-obj>)

if(CAROM_GTEST_SOURCE)
  set(INSTALL_GTEST OFF CACHE BOOL "")
  enable_language(C)
  add_subdirectory(${CAROM_GTEST_SOURCE} googletest EXCLUDE_FROM_ALL)
else()
  find_package(GTest REQUIRED)
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
carom_configure(test_support)
target_precompile_headers(test_support PRIVATE ${CAROM_COMMON_HEADERS} <gmock/gmock.h>)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC carom GTest::gmock GTest::gtest_main)
set_source_files_properties(support/levels.cpp PROPERTIES
  COMPILE_DEFINITIONS CAROM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# The oracles are where they spend the rest.
set_source_files_properties(support/plain_search.cpp mechanics/twin.cpp PROPERTIES
  COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)

# Each folder of *_test.cpp files is one program, test_FOLDER.
file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
list(TRANSFORM suites REPLACE "/.*" "")
list(REMOVE_DUPLICATES suites)
if(NOT CAROM_CODECS)
  list(REMOVE_ITEM suites tiled)
endif()
foreach(suite IN LISTS suites)
  file(GLOB sources CONFIGURE_DEPENDS ${suite}/*.cpp)
  if(NOT CAROM_CODECS)
    list(FILTER sources EXCLUDE REGEX "/png_test.cpp$")
  endif()
  add_executable(test_${suite} ${sources})
  carom_configure(test_${suite})
  target_precompile_headers(test_${suite} REUSE_FROM test_support)
  target_link_libraries(test_${suite} PRIVATE test_support)
  add_test(NAME ${suite} COMMAND test_${suite} --gtest_brief=1)
endforeach()

# A user's program from the release, which sees the public headers alone.
if(CAROM_CODECS)
  add_executable(test_compat compat/program.cpp)
  target_link_libraries(test_compat PRIVATE carom)
  add_test(NAME compat WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/compat COMMAND bash -o pipefail -c
           [["$0" files "$1" | diff program.cpp.out -]] $<TARGET_FILE:test_compat>
           ${CMAKE_CURRENT_BINARY_DIR}/compat)
endif()

# These run again on a longer table of tiles.
target_sources(test_tiles PRIVATE analyze/brute_force_test.cpp repair/brute_force_test.cpp
               search/bound_test.cpp)

target_link_libraries(test_api PRIVATE carom_api)
