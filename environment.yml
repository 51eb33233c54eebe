# Today's compiler and libraries, from conda-forge:
#   micromamba create -f environment.yml && micromamba activate carom
#   cmake --preset newest && cmake --build --preset newest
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
