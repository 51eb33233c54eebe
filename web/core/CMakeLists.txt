# The WebAssembly build. The top-level CMakeLists.txt adds this folder under Emscripten.

set(features -msimd128 -fwasm-exceptions)
target_compile_options(carom_headers INTERFACE ${features})
target_link_options(carom_headers INTERFACE ${features})
set_target_properties(carom carom_api PROPERTIES POSITION_INDEPENDENT_CODE OFF)

add_executable(carom_wasm glue.cpp)
carom_configure(carom_wasm)
carom_front_end(carom_wasm)
target_link_libraries(carom_wasm PRIVATE carom_api)
target_link_options(carom_wasm PRIVATE
  --js-library=${CMAKE_CURRENT_SOURCE_DIR}/notify.js
  -Os --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0
  -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=4MB -sWASM_BIGINT
  -sINCOMING_MODULE_JS_API=instantiateWasm,locateFile
  -sEXPORTED_FUNCTIONS=_carom_call_from_page,_malloc,_free
  -sEXPORTED_RUNTIME_METHODS=HEAPU8,UTF8ToString,stringToNewUTF8)
set_target_properties(carom_wasm PROPERTIES OUTPUT_NAME carom SUFFIX .mjs
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
