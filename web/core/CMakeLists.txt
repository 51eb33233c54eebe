# The WebAssembly build. The top-level CMakeLists.txt adds this folder under Emscripten.

# These libraries work from their headers. Those lie among the host's own, which must stay out
# of a cross build, so just their folders are linked into one of ours.
set(headers ${CMAKE_CURRENT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headers})
foreach(header hwy/highway.h fmt/core.h nlohmann/json.hpp utf8cpp/utf8.h)
  cmake_path(GET header PARENT_PATH folder)
  find_path(CAROM_${folder}_HEADERS ${header} REQUIRED NO_CMAKE_FIND_ROOT_PATH
            PATHS /usr/local/include /usr/include /opt/homebrew/include)
  file(CREATE_LINK ${CAROM_${folder}_HEADERS}/${folder} ${headers}/${folder} SYMBOLIC)
endforeach()

set(features -msimd128 -fwasm-exceptions)
add_library(carom_headers INTERFACE)
target_include_directories(carom_headers SYSTEM INTERFACE ${headers})
target_compile_definitions(carom_headers INTERFACE FMT_HEADER_ONLY HWY_COMPILE_ONLY_STATIC)
target_compile_options(carom_headers INTERFACE ${features})
target_link_options(carom_headers INTERFACE ${features})
set_target_properties(carom PROPERTIES POSITION_INDEPENDENT_CODE OFF)

# The C interface, the formats and the drawing only move data, so size matters more than speed.
target_compile_options(carom_api PRIVATE -Oz)
get_target_property(cold_sources carom SOURCES)
list(FILTER cold_sources INCLUDE REGEX "^(formats|render|ricochet|judge)/")
foreach(source IN LISTS cold_sources)
  cmake_path(GET source PARENT_PATH folder)
  string(MAKE_C_IDENTIFIER "in_${folder}" group)
  set_source_files_properties(
    ${PROJECT_BINARY_DIR}/src/CMakeFiles/carom.dir/Unity/unity_${group}_cxx.cxx
    TARGET_DIRECTORY carom PROPERTIES COMPILE_OPTIONS -Oz SKIP_PRECOMPILE_HEADERS ON)
endforeach()

add_executable(carom_wasm glue.cpp)
carom_configure(carom_wasm)
carom_front_end(carom_wasm)
target_link_libraries(carom_wasm PRIVATE carom_api)
target_link_options(carom_wasm PRIVATE
  --js-library=${CMAKE_CURRENT_SOURCE_DIR}/notify.js
  --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0
  -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=4MB -sWASM_BIGINT
  -sINCOMING_MODULE_JS_API=instantiateWasm,locateFile
  -sEXPORTED_FUNCTIONS=_carom_call_from_page,_malloc,_free
  -sEXPORTED_RUNTIME_METHODS=HEAPU8,UTF8ToString,stringToNewUTF8)
set_target_properties(carom_wasm PROPERTIES OUTPUT_NAME carom SUFFIX .mjs
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
