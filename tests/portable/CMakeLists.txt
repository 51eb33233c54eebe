add_executable(carom_signature EXCLUDE_FROM_ALL signature.cpp)
carom_configure(carom_signature)
target_link_libraries(carom_signature PRIVATE carom_api)
target_compile_options(carom_signature PRIVATE -O0)
set_target_properties(carom_signature PROPERTIES OUTPUT_NAME signature
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(EMSCRIPTEN)
  target_link_options(carom_signature PRIVATE -O0 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB -sWASM_BIGINT)
endif()
