# Defines carom_headers: Highway, fmt, nlohmann-json and utfcpp, used from their headers alone.
# The headers lie among the host's own, which must stay out of a cross build, so just their folders
# are copied into one of ours.
set(headers ${PROJECT_BINARY_DIR}/headers)
set(wanted hwy/highway.h fmt/format.h nlohmann/json.hpp utf8/checked.h)
set(packages libhwy-dev libfmt-dev nlohmann-json3-dev libutfcpp-dev)
if(CAROM_BUILD_CLI)
  list(APPEND wanted CLI/CLI.hpp)
  list(APPEND packages libcli11-dev)
  add_library(CLI11::CLI11 INTERFACE IMPORTED)
endif()
foreach(header package IN ZIP_LISTS wanted packages)
  cmake_path(GET header PARENT_PATH folder)
  find_path(CAROM_${folder}_HEADERS ${header} NO_CMAKE_FIND_ROOT_PATH PATH_SUFFIXES utf8cpp
            PATHS /usr/local/include /usr/include /opt/homebrew/include)
  if(CAROM_${folder}_HEADERS)
    file(COPY ${CAROM_${folder}_HEADERS}/${folder} DESTINATION ${headers})
  else()
    list(APPEND carom_missing ${package})
  endif()
endforeach()

add_library(carom_headers INTERFACE)
target_include_directories(carom_headers SYSTEM INTERFACE ${headers})
# Choosing a vector width at run time needs Highway's compiled library. So there is one width, the
# widest that the compiler's flags allow.
target_compile_definitions(carom_headers INTERFACE FMT_HEADER_ONLY HWY_COMPILE_ONLY_STATIC
                           HWY_DISABLE_PCLMUL_AES)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT MSVC)
  target_compile_options(carom_headers INTERFACE -msse4.2)
endif()
