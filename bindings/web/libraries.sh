#!/usr/bin/env bash
# Compiles the engine's C libraries to WebAssembly, from the distribution's source packages.
# Usage: libraries.sh FOLDER. It gets include/, lib/ and licences/. Needs emcc on the PATH.
set -euo pipefail
shopt -s extglob
prefix=$1
work=$prefix/work
jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN)}
rm -rf "$prefix"
mkdir -p "$prefix"/{include,lib,licences} "$work"/apt/{lists/partial,cache}
cd "$work"

# Unpacks each source package in a folder of its name. apt gets lists of its own, so this needs no root.
fetch_sources() {
  # shellcheck disable=SC2016  # apt expands these
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Created-By: Packages' |
    grep -E " $(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release) (main|universe)$" | sort -u >apt/sources.list
  local package options=(-qq -o "Dir::Etc::SourceList=$work/apt/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o "Dir::State::Lists=$work/apt/lists" -o "Dir::Cache=$work/apt/cache")
  apt-get "${options[@]}" update
  apt-get "${options[@]}" source --download-only "$@"
  for package in "$@"; do
    dpkg-source -q --extract "$package"_*.dsc "$package"
    sed -n "0,/^Version: /s/^Version: /$package /p" "$package"_*.dsc >>"$prefix/versions"
  done
}

# compile LIBRARY OPTIONS FILE...: one emcc takes many files, for it starts slowly.
compile() {
  local library=$1 objects options
  read -ra options <<<"$2"
  shift 2
  objects=$(mktemp -d -p "$work")
  realpath "$@" | (cd "$objects" &&
    xargs -d '\n' -n 24 -P "$jobs" emcc -c -O2 -w -sMEMORY64=2 -fwasm-exceptions "${options[@]}")
  emar qcs "$prefix/lib/lib$library.a" "$objects"/*.o
}

# GMP's portable C, with 64-bit limbs. Its configure would take minutes under Emscripten to learn these few facts.
build_gmp() (
  cd gmp
  sed -e 's/@GMP_LIMB_BITS@/64/; s/@DEFN_LONG_LONG_LIMB@//; s/@[A-Za-z_]*@/0/' gmp-h.in >gmp.h
  printf '#define %s 1\n' NO_ASM WANT_FFT WANT_TMP_ALLOCA HAVE_{ALLOCA,ALLOCA_H,MEMSET,INTTYPES_H,STDINT_H,UNISTD_H,RAISE} \
    HAVE_{LIMB_LITTLE_ENDIAN,DOUBLE_IEEE_LITTLE_ENDIAN,INTPTR_T,UINT_LEAST32_T} >config.h
  printf '#define SIZEOF_%s 8\n' VOID_P UNSIGNED_LONG MP_LIMB_T >>config.h
  cp mpn/generic/gmp-mparam.h .
  for table in fac fib bases trialdivtab jacobitab psqr; do cc -w "gen-$table.c" -o "gen-$table" -lm; done
  ./gen-fac 64 0 >fac_table.h
  ./gen-fib header 64 0 >fib_table.h
  ./gen-fib table 64 0 >mpn/generic/fib_table.c
  ./gen-bases header 64 0 >mp_bases.h
  ./gen-bases table 64 0 >mpn/generic/mp_bases.c
  ./gen-trialdivtab 64 8000 >trialdivtab.h
  ./gen-jacobitab >jacobitab.h
  ./gen-psqr 64 0 >perfsqr.h
  local defines="-D__GMP_WITHIN_GMP -DOPERATION_popcount -I$PWD"
  compile gmp "$defines" {assert,errno,extract-dbl,invalid,memory,nextprime,primesieve,tal-reent}.c mp_*.c
  compile gmp "$defines" mpn/generic/!(*_pi2|*_err[123]_n|logops_n|sec_*|udiv_w_sdiv|random*|*mulmid*).c
  compile gmp "$defines" mpz/!(*random*|inp_*|out_*|*_sec).c
  compile gmp "$defines" mpq/!(inp_*|out_*).c
  cp gmp.h "$prefix/include"
  cat COPYING.LESSERv3 COPYINGv3 >"$prefix/licences/gmp"
)

# Only the reader of DOT. The page has Viz.js for layout.
build_cgraph() (
  cd graphviz/lib/cgraph
  printf '#define %s\n' 'HAVE_STRCASECMP 1' 'PACKAGE_VERSION ""' >config.h
  bison --yacc --defines=grammar.h --output=grammar.c -Wnone grammar.y
  flex --case-insensitive --outfile=scan.c scan.l
  sed -i s/yy/aag/g grammar.[ch] scan.c
  compile cgraph "-I$PWD -I$PWD/../cdt -DHAVE_UNISTD_H -include strings.h" !(main*|tester|cmpnd).c ../cdt/*.c
  cp cgraph.h ../cdt/cdt.h "$prefix/include"
  cp ../../epl-v10.txt "$prefix/licences/graphviz"
)

build_lua() (
  cd lua5.4/src
  echo '#define DEB_HOST_MULTIARCH "wasm"' >lua5.4-deb-multiarch.h
  compile lua "" !(lua|luac|linit|liolib|loslib|loadlib).c
  cp lua*.h lua.hpp lauxlib.h "$prefix/include"
  sed -n '/^\* Copyright/,/^\*\*\*/s/^\* \?//p' lua.h | head -n -1 >"$prefix/licences/lua5.4"
)

build_expat() (
  cd expat/expat
  printf '#define %s\n' 'BYTEORDER 1234' XML_{DTD,NS,GE,DEV_URANDOM}' 1' 'XML_CONTEXT_BYTES 1024' >lib/expat_config.h
  compile expat "-I$PWD/lib" lib/xml{parse,role,tok}.c
  cp lib/expat{,_external}.h "$prefix/include"
  cp COPYING "$prefix/licences/expat"
)

fetch_sources expat fmtlib gmp graphviz lua5.4 utf8proc zlib
build_gmp
build_cgraph
build_lua
build_expat
compile fmt "-std=c++20 -DFMT_CONSTEVAL= -I$work/fmtlib/include" fmtlib/src/format.cc
compile utf8proc "" utf8proc/utf8proc.c
compile z "" zlib/crc32.c
cp -r fmtlib/include/fmt utf8proc/utf8proc.h zlib/{zlib,zconf}.h "$prefix/include"
cp fmtlib/LICENSE* "$prefix/licences/fmtlib"
cp utf8proc/LICENSE.md "$prefix/licences/utf8proc"
sed -n '1,/\*\//p' zlib/zlib.h >"$prefix/licences/zlib"
# Libraries of headers alone are the system's, but /usr/include as a whole must stay out of the search path.
ln -s /usr/include/{boost,eigen3/Eigen,nlohmann} "$prefix/include"
rm -rf "$work"
touch "$prefix/installed"
