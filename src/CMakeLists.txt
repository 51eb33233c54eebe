file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER sources EXCLUDE REGEX "^api/")
if(NOT CAROM_CODECS)
  # Only the code in these folders may need a compiled library besides Highway and fmt.
  list(FILTER sources EXCLUDE REGEX "/(png|tiled)/")
endif()

add_library(carom STATIC ${sources})
add_library(carom::carom ALIAS carom)
carom_configure(carom)
carom_unite(carom model/tiles.cpp support/platform.cpp)
target_precompile_headers(carom PRIVATE ${CAROM_COMMON_HEADERS})
target_include_directories(carom SYSTEM PRIVATE ${CAROM_UTF8_HEADERS})
target_compile_features(carom PUBLIC cxx_std_20)
target_include_directories(carom PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(carom PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                      VISIBILITY_INLINES_HIDDEN ON)

include(${PROJECT_SOURCE_DIR}/cmake/CLibrary.cmake)
if(CAROM_STANDALONE AND NOT MSVC)
  include(${PROJECT_SOURCE_DIR}/cmake/Small.cmake)
endif()
