file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
file(GLOB command_files CONFIGURE_DEPENDS commands/*.cpp)
set(declarations "")
set(calls "")
foreach(file IN LISTS command_files)
  get_filename_component(name ${file} NAME_WE)
  string(APPEND declarations "Command ${name}_command();\n")
  string(APPEND calls "${name}_command(), ")
endforeach()
file(CONFIGURE OUTPUT all_commands.cpp CONTENT [[
#include "command.hpp"
namespace carom::cli {
@declarations@
std::vector<Command> all_commands() { return {@calls@}; }
}
]] @ONLY)

add_executable(carom_cli ${sources} ${CMAKE_CURRENT_BINARY_DIR}/all_commands.cpp)
carom_configure(carom_cli)
target_include_directories(carom_cli PRIVATE .)
target_link_libraries(carom_cli PRIVATE carom CLI11::CLI11)
target_compile_definitions(carom_cli PRIVATE CAROM_VERSION="${PROJECT_VERSION}")
set_target_properties(carom_cli PROPERTIES OUTPUT_NAME carom
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT CAROM_BUILD_PYTHON)
  install(TARGETS carom_cli)
endif()
include(${PROJECT_SOURCE_DIR}/cmake/Manual.cmake)
