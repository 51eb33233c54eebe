# Today's compiler and libraries, for any system that conda-forge serves:
#   micromamba create -f environment.yml && micromamba activate carom
#   CXX=clang++ cmake --preset release && cmake --build --preset release
name: carom
channels:
  - conda-forge
dependencies:
  - clangxx
  - libcxx-devel
  - cmake
  - ninja
  - libhwy
  - fmt
  - cli11
  - nlohmann_json
  - utfcpp
  - pugixml
  - libpng
  - zlib
  - zstd
  - cairo
  - fontconfig
  - gtest
  - gmock
