file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
if(WIN32)
  # Only `play` and `judge --test` use these, and they need POSIX.
  list(FILTER sources EXCLUDE REGEX "^(play|judge)/")
  list(APPEND sources judge/help.cpp judge/overlay.cpp judge/puzzle.cpp)
endif()
add_executable(carom_cli ${sources})
carom_configure(carom_cli)
carom_front_end(carom_cli)
carom_unite(carom_cli arguments.cpp platform.cpp)
target_precompile_headers(carom_cli PRIVATE ${CAROM_COMMON_HEADERS} <mutex>)
# The command spends its time in the library, so it is compiled for a quick build.
target_compile_options(carom_cli PRIVATE
  $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang,AppleClang>>:-O1>)
target_include_directories(carom_cli PRIVATE .)
target_link_libraries(carom_cli PRIVATE carom CLI11::CLI11)
target_compile_definitions(carom_cli PRIVATE CAROM_VERSION="${PROJECT_VERSION}")
set_target_properties(carom_cli PROPERTIES OUTPUT_NAME carom
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT CAROM_BUILD_PYTHON)
  install(TARGETS carom_cli)
endif()
include(${PROJECT_SOURCE_DIR}/cmake/Manual.cmake)
