# shellcheck shell=bash
# Set-up that the scripts for the Python package share.

# shellcheck source=scripts/lib/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

need_python_build_packages() {
  need_packages "${build_packages[@]}" python3 python3-dev python3-venv
}

configure_python_module() {
  local folder=$root/build/python log
  log=$({
    cmake --install "$root/build/release" --prefix "$folder/prefix" &&
      cmake -S "$root/python" -B "$folder" -G Ninja -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_PREFIX_PATH="$folder/prefix" -DPython_EXECUTABLE="$venv/bin/python" \
        -DCMAKE_EXPORT_COMPILE_COMMANDS=ON ${CAROM_WERROR:+-DCAROM_WERROR=ON}
  } 2>&1) || fail "CMake failed:"$'\n'"$log"
}

# Builds the module against build/release, and puts the package on PYTHONPATH.
use_python_package() {
  local site=$root/build/python/site
  need_python_build_packages
  need_python_packages "$root/scripts/requirements-test.txt"
  need_python_packages "$root/scripts/requirements-python.txt"
  [[ -f $root/build/release/build.ninja ]] || configure release
  build release carom_cli carom_c
  exclusively configure_python_module
  build python
  rm -rf "$site"
  mkdir -p "$site"
  cp -R "$root/python/carom" "$site"
  cp "$root"/build/python/_core.*.so "$site/carom"
  export PYTHONPATH=$site
}
