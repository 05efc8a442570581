# shellcheck shell=bash
# Installing and building, shared by the other scripts. Everything here writes to standard error only.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build

build_packages=(g++ cmake ninja-build pkg-config graphviz libboost-dev libcsv-dev libedit-dev
  libeigen3-dev libexpat1-dev libfmt-dev libgmp-dev libgraphviz-dev liblua5.4-dev libutf8proc-dev libzstd-dev
  nlohmann-json3-dev zlib1g-dev coinor-libclp1 libcairo2-dev libpango1.0-dev)

python_packages=(pybind11-dev python3-dev)

test_packages=(catch2 libopenmpi-dev openmpi-bin procps "${python_packages[@]}"
  python3-ipykernel python3-nbclient python3-pandas python3-pytest)

# Debian's Python packages serve only its own interpreter.
test_python=${PYTHON:-$(PATH=/usr/bin:$PATH command -v python3 || echo /usr/bin/python3)}

# Installs those of the named Debian packages that are missing.
install_missing() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    [[ -e $build/CMakeCache.txt ]] || echo "This is not Debian or Ubuntu. Make sure that you have the equivalents of: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing: ${missing[*]}" >&2
  if ((EUID != 0)); then
    command -v sudo >/dev/null || { echo "That needs root, and there is no sudo." >&2 && exit 3; }
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq >&2 </dev/null || echo "Going on with the old package lists." >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# Runs a command, and shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1 </dev/null) || { echo "$output" >&2 && exit 3; }
}

# Configures the build folder with the given CMake options.
configure() {
  local generator=()
  [[ -e $build/CMakeCache.txt ]] || ! command -v ninja >/dev/null || generator=(-G Ninja)
  quietly cmake -S "$root" -B "$build" "${generator[@]}" "$@"
}

# Passes on a build's output, and shows how far it is: in one line on a terminal, and otherwise in a few.
show_progress() {
  local line percent shown=-1 ninja_step='^\[([0-9]+)/([0-9]+)\] (Building|Linking)' make_step='^\[ *([0-9]+)%\] (Building|Linking)'
  while IFS= read -r line; do
    printf '%s\n' "$line"
    if [[ $line =~ $ninja_step ]]; then
      percent=$((100 * BASH_REMATCH[1] / BASH_REMATCH[2]))
    elif [[ $line =~ $make_step ]]; then
      percent=${BASH_REMATCH[1]}
    else
      continue
    fi
    if [[ -t 2 ]]; then
      printf '\rBuilding: %d%%' "$percent" >&2
    elif ((shown < 0 || percent / 20 > shown / 20)); then
      echo "Building: $percent%" >&2
    fi
    shown=$percent
  done
  if [[ -t 2 ]] && ((shown >= 0)); then printf '\r%14s\r' '' >&2; fi
}

# Builds with the given options of `cmake --build`, and shows the compiler's output only if it fails.
build_targets() {
  local output
  output=$(NINJA_STATUS='[%f/%t] ' cmake --build "$build" "$@" --parallel "$(getconf _NPROCESSORS_ONLN)" 2>&1 </dev/null |
    show_progress) || { echo "$output" >&2 && exit 3; }
}

# Installs what the tests need, and builds everything.
build_all() {
  install_missing "${build_packages[@]}" "${test_packages[@]}"
  configure -DGRUNDY_BUILD_TESTS=ON "-DGRUNDY_WARNINGS_AS_ERRORS=${GRUNDY_WARNINGS_AS_ERRORS:-OFF}" \
    "-DGRUNDY_BUILD_PYTHON=${GRUNDY_BUILD_PYTHON:-ON}" "-DPython_EXECUTABLE:FILEPATH=$test_python"
  echo "Building the tool, the tests and the studies." >&2
  build_targets --target all
}

# Arguments go to ctest.
run_tests() {
  [[ -n $(type -P chromium chromium-browser google-chrome) ]] || install_missing chromium
  ctest --test-dir "$build" --output-on-failure --no-tests=error --parallel "$(getconf _NPROCESSORS_ONLN)" "$@"
}
