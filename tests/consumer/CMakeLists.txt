# A user's project. The tests copy it out of the tree and build it both ways.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

if(CAROM_SOURCE)
  add_subdirectory(${CAROM_SOURCE} carom)
else()
  find_package(carom REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE carom::carom)
