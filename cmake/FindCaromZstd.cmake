# Some distributions ship zstd without its CMake package, so this looks for the files.
find_path(CaromZstd_INCLUDE_DIR zstd.h)
find_library(CaromZstd_LIBRARY zstd)
include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(CaromZstd REQUIRED_VARS CaromZstd_LIBRARY CaromZstd_INCLUDE_DIR)

if(CaromZstd_FOUND AND NOT TARGET CaromZstd::zstd)
  add_library(CaromZstd::zstd UNKNOWN IMPORTED)
  set_target_properties(CaromZstd::zstd PROPERTIES
    IMPORTED_LOCATION "${CaromZstd_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${CaromZstd_INCLUDE_DIR}")
endif()
