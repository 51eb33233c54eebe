# The C library: carom_c is shared, and carom_api is its static form, which also needs carom.
file(GLOB api_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} api/*.cpp)
add_library(carom_api STATIC ${api_sources})
add_library(carom::c_static ALIAS carom_api)
carom_configure(carom_api)
carom_unite(carom_api)
target_link_libraries(carom_api PUBLIC carom)
target_precompile_headers(carom_api PRIVATE ${CAROM_COMMON_HEADERS})
set_target_properties(carom_api PROPERTIES POSITION_INDEPENDENT_CODE ON EXPORT_NAME c_static
                      OUTPUT_NAME carom_c$<$<BOOL:${MSVC}>:_static>)
if(NOT CAROM_BUILD_C)
  set_target_properties(carom_api PROPERTIES EXCLUDE_FROM_ALL ON)
  return()
endif()

add_library(carom_c SHARED $<TARGET_OBJECTS:carom_api>)
add_library(carom::c ALIAS carom_c)
add_dependencies(carom_c carom_api)
target_link_libraries(carom_c PRIVATE carom)
target_include_directories(carom_c INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
# The interface only ever grows, so the library's version stays 1.
set_target_properties(carom_c PROPERTIES EXPORT_NAME c SOVERSION 1 LINKER_LANGUAGE CXX
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# A game has libraries of its own, so nothing but the header's functions may be seen from outside.
if(WIN32)
  set_target_properties(carom_c PROPERTIES PREFIX "")
  file(CONFIGURE OUTPUT carom_c.def CONTENT "EXPORTS\ncarom_call\ncarom_call_with\ncarom_free\n")
  target_sources(carom_c PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/carom_c.def)
elseif(APPLE)
  target_link_options(carom_c PRIVATE LINKER:-exported_symbol,_carom_* LINKER:-dead_strip)
else()
  file(CONFIGURE OUTPUT carom_c.map CONTENT "{ global: carom_*; local: *; };\n")
  target_link_options(carom_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/carom_c.map
                      LINKER:--gc-sections)
endif()
