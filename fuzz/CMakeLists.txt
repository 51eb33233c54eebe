# Each NAME.cpp is one libFuzzer program, fuzz_NAME, with its seeds in seeds/NAME.
if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  message(FATAL_ERROR "CAROM_BUILD_FUZZ needs Clang; try `cmake --preset sanitize`")
endif()
set(CAROM_FUZZ_SECONDS 3 CACHE STRING "How long each fuzzer runs as a test")

file(GLOB names CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(TRANSFORM names REPLACE "\\.cpp$" "")
if(NOT CAROM_CODECS)
  list(REMOVE_ITEM names png tmj tmx)
endif()

add_custom_target(fuzzers)
foreach(name IN LISTS names)
  add_executable(fuzz_${name} ${name}.cpp)
  carom_configure(fuzz_${name})
  target_link_libraries(fuzz_${name} PRIVATE carom)
  target_compile_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${name})

  # New inputs go to the first folder, which keeps them out of the source tree.
  set(found ${CMAKE_CURRENT_BINARY_DIR}/found/${name})
  file(MAKE_DIRECTORY ${found})
  add_test(NAME fuzz_${name}
           COMMAND fuzz_${name} -seed=1 -max_total_time=${CAROM_FUZZ_SECONDS} -timeout=10
                   -malloc_limit_mb=400 ${found} ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name})
  set_tests_properties(fuzz_${name} PROPERTIES LABELS fuzz)
endforeach()
