find_package(benchmark REQUIRED)
find_package(Boost REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(bench_support STATIC ${support_sources})
carom_configure(bench_support)
target_include_directories(bench_support PUBLIC .)
target_link_libraries(bench_support PUBLIC carom benchmark::benchmark Boost::boost)

# Each folder with a main.cpp is one program, bench_FOLDER.
file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */main.cpp)
list(TRANSFORM suites REPLACE "/.*" "")
foreach(suite IN LISTS suites)
  file(GLOB sources CONFIGURE_DEPENDS ${suite}/*.cpp)
  add_executable(bench_${suite} ${sources})
  carom_configure(bench_${suite})
  target_link_libraries(bench_${suite} PRIVATE bench_support)
  add_dependencies(bench_${suite} carom_cli)
endforeach()
