# shellcheck shell=bash
# Set-up that the scripts for Carom Studio share.
# shellcheck source=scripts/lib/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

# Only this one is taken: Debian's 3.1.6 lacks C++20 ranges, and 4.0.9 fails on this code at -O2.
emscripten_version=3.1.58
emscripten_home=${XDG_CACHE_HOME:-$HOME/.cache}/carom/emscripten-$emscripten_version
header_packages=(cmake ninja-build libhwy-dev libfmt-dev nlohmann-json3-dev libutfcpp-dev)

has_usable_emcc() {
  local found
  has emcc && has emcmake || return 1
  found=$(emcc -dumpversion 2>/dev/null) || return 1
  [[ ${found%%-*} == "$emscripten_version" ]]
}

conda_client() {
  local client
  for client in micromamba mamba conda; do
    if has "$client"; then echo "$client" && return 0; fi
  done
  return 1
}

has_usable_node() {
  has node && has npm && printf '%s\n' v20.19 "$(node --version)" | sort -CV
}

install_emscripten() {
  [[ ! -e $emscripten_home/installed ]] || return 0
  say "installing Emscripten $emscripten_version into $emscripten_home"
  "$(conda_client)" create -y -q -p "$emscripten_home" -c conda-forge \
    "emscripten=$emscripten_version" >"$root/build/emscripten.log" && touch "$emscripten_home/installed"
}

# Installs Emscripten if it must and can. Fails, having said what to install, if a tool is missing.
get_web_toolchain() {
  if ! has_usable_node; then
    say "Carom Studio needs Node.js 20.19 or later, with npm"
    return 1
  fi
  if has_usable_emcc || [[ -e $emscripten_home/installed ]]; then return 0; fi
  if conda_client >/dev/null && exclusively install_emscripten; then return 0; fi
  say "Carom Studio needs Emscripten $emscripten_version. Put its emcc on the PATH (emsdk install" \
    "$emscripten_version), or install micromamba, mamba or conda, and this script fetches it"
  return 1
}

install_node_packages() {
  local stamp=$root/web/node_modules/.installed-lock.json
  cmp -s "$root/web/package-lock.json" "$stamp" && return 0
  say "installing the packages of web/package.json"
  (cd "$root/web" && npm ci --no-audit --no-fund --loglevel=error) || fail "npm ci failed"
  cp "$root/web/package-lock.json" "$stamp"
}

need_node_packages() {
  has_usable_node || fail "Carom Studio needs Node.js 20.19 or later, with npm"
  exclusively install_node_packages
}

configure_wasm() {
  local log
  log=$(emcmake cmake -S "$root" -B "$root/build/wasm" -G Ninja -DCMAKE_BUILD_TYPE=Release \
    -DCAROM_BUILD_CLI=OFF ${CAROM_WERROR:+-DCAROM_WERROR=ON} 2>&1) || fail "CMake failed:"$'\n'"$log"
}

# A subshell, since Emscripten's folder also holds a Node.js and a Python of its own.
build_wasm() (
  get_web_toolchain || exit 2
  need_packages "${header_packages[@]}"
  has_usable_emcc || PATH=$emscripten_home/bin:$PATH
  exclusively configure_wasm
  build wasm carom_wasm "$@"
)

# Builds the site into build/studio, and the JavaScript package into build/studio/module.
# Arguments are further targets for Emscripten.
# shellcheck disable=SC2120
build_studio() {
  build_wasm "$@"
  need_node_packages
  exclusively npm --prefix "$root/web" run --silent build
}

# The browser, and the native command that the browser's answers are compared with.
need_browser_and_command() {
  if [[ -z ${CAROM_CHROMIUM:-} ]] && ! has chromium; then need_packages chromium; fi
  [[ -z ${CAROM_BIN:-} ]] || return 0
  need_packages "${build_packages[@]}"
  configure release
  build release carom_cli
}
