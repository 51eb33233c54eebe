# shellcheck shell=bash
# Set-up that the scripts share. All of it speaks on standard error and leaves standard input alone.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
venv=$root/build/venv

# shellcheck disable=SC2034  # The scripts that source this use them.
test_packages=(libgtest-dev libgmock-dev)
# shellcheck disable=SC2034
sanitizer_packages=(clang-19 libclang-rt-19-dev llvm-19)
build_packages=(cmake ninja-build g++ libhwy-dev libfmt-dev libcli11-dev nlohmann-json3-dev
  libutfcpp-dev libpugixml-dev libpng-dev libcairo2-dev zlib1g-dev libzstd-dev)

say() { printf 'carom: %s\n' "$*" >&2; }

fail() {
  say "$@"
  exit 2
}

has() { command -v "$1" >/dev/null; }

# Runs a command while no other script of this checkout sets up or builds, as in a pipeline of two.
exclusively() {
  mkdir -p "$root/build"
  (
    if has flock; then flock 9; fi
    "$@" 9>&-
  ) 9>"$root/build/.lock" </dev/null >&2
}

missing_packages() {
  local installed package
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || echo "$package"
  done
}

install_missing_packages() {
  local missing as_root=()
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]} > 0)) || return 0
  if (($(id -u) != 0)); then
    has sudo || fail "as root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  say "installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq || say "apt-get update failed; trying the lists at hand"
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >"$root/build/apt.log" ||
    fail "could not install ${missing[*]}"
}

# Installs what is missing of these Debian packages. Other systems are left as they are, and the
# step that needs a package names it.
need_packages() {
  if has apt-get && has dpkg-query; then exclusively install_missing_packages "$@"; fi
}

check_build_tools() {
  local missing=()
  has cmake || missing+=(cmake)
  has ninja || missing+=(ninja)
  has "${CXX:-c++}" || missing+=("a C++20 compiler")
  ((${#missing[@]} == 0)) ||
    fail "missing: ${missing[*]}. Install your system's versions of: ${build_packages[*]}"
}

run_cmake() {
  local log
  check_build_tools
  log=$(cd "$root" && cmake --preset "$@" 2>&1) || fail "CMake failed:"$'\n'"$log"
}

# configure PRESET [CMAKE_ARGUMENT...]
configure() { exclusively run_cmake "$@" ${CAROM_WERROR:+-DCAROM_WERROR=ON}; }

# Shows a count of the steps on a terminal, and the compiler's words only if it fails.
run_ninja() {
  local folder=$root/build/$1 line log="" announced=""
  shift
  while IFS= read -r line; do
    if [[ $line == "exit 0" ]]; then
      [[ -z $announced || ! -t 2 ]] || printf '\r\033[K'
      return 0
    elif [[ $line =~ ^\[[0-9]+/[0-9]+\]\ Building ]]; then
      [[ -n $announced ]] || say "building in ${folder#"$root"/}"
      announced=yes
      [[ ! -t 2 ]] || printf '\r%s' "${line%% *}"
    else
      log+=$'\n'$line
    fi
  done < <(NINJA_STATUS='[%f/%t] ' ninja -C "$folder" "$@" 2>&1 && echo "exit 0")
  fail "the build failed:$log"
}

# build FOLDER [TARGET...]
build() { exclusively run_ninja "$@"; }

make_venv() {
  local stamp=$venv/installed-${1##*/}
  cmp -s "$1" "$stamp" && return 0
  say "installing the Python packages of ${1#"$root"/} into build/venv"
  [[ -x $venv/bin/pip ]] || python3 -m venv "$venv" || fail "Python 3.10 or later is needed, with venv"
  "$venv/bin/pip" install -q --disable-pip-version-check -r "$1" || fail "pip failed"
  cp "$1" "$stamp"
}

# Installs a requirements file into build/venv.
need_python_packages() {
  need_packages python3 python3-venv
  exclusively make_venv "$1"
}
