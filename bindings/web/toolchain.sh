# shellcheck shell=bash
# Finds or fetches Emscripten, and installs the page's npm packages. Needs scripts/setup.sh.

web=${root:?}/bindings/web
cache=${XDG_CACHE_HOME:-$HOME/.cache}/grundy

# Debian 12's own Emscripten is too old.
has_emscripten() { [[ $(emcc -dumpversion 2>/dev/null) =~ ^([4-9]|[1-9][0-9])\. ]]; }

can_build_site() { has_emscripten || [[ -e $cache/emscripten/installed ]] || command -v micromamba >/dev/null; }

# Installs a package of conda-forge in a folder of the cache.
fetch_tool() {
  local name=$1 version=$2
  [[ ! -e $cache/$name/installed ]] || return 0
  if ! command -v micromamba >/dev/null; then
    echo "The site needs Emscripten 4 or later, with Binaryen 121 or later. Put emsdk's emcc on the PATH, or install" \
      "micromamba, and this script will fetch both." >&2
    exit 3
  fi
  echo "Fetching $name $version into $cache." >&2
  rm -rf "${cache:?}/$name"
  quietly micromamba create --yes --prefix "$cache/$name" --override-channels --channel conda-forge "$name=$version"
  touch "$cache/$name/installed"
}

use_emscripten() {
  if ! has_emscripten; then
    fetch_tool emscripten 4.0.9
    PATH=$cache/emscripten/bin:$PATH
  fi
  # conda-forge pairs Emscripten with a Binaryen that cannot turn 64-bit tables into 32-bit ones.
  if [[ $("$(em-config BINARYEN_ROOT)/bin/wasm-opt" --help) != *--table64-lowering* ]]; then
    fetch_tool binaryen 121
    export EM_BINARYEN_ROOT=$cache/binaryen
  fi
}

install_node_modules() {
  command -v npm >/dev/null || install_missing npm
  [[ $web/node_modules/.package-lock.json -nt $web/package-lock.json ]] ||
    quietly npm ci --prefix "$web" --no-audit --no-fund --ignore-scripts
}
