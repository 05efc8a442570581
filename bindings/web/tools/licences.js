// The notices of all that the site ships.
import fs from "node:fs";
import path from "node:path";
import { root, web } from "./folders.js";

const read = (/** @type {string[]} */ ...parts) => fs.readFileSync(path.join(...parts), "utf8");

const preface = `This site is grundy, compiled for the browser, with the libraries below.

engine.wasm is linked with GMP (under the LGPL, version 3, which adds to the text of the GPL that follows it here).
It is unchanged from the Debian or Ubuntu source package named below, which
'apt-get source NAME=VERSION' fetches. You may link the engine with another version of it: grundy's source is under
the MIT licence, its scripts/web builds this site, and its bindings/web/libraries.sh compiles the libraries.

Graphviz is under the Eclipse Public License, and Eigen under the Mozilla Public License 2.0. Their source is available
under those licences, from the places named below. Their contributors give no warranty and accept no liability.`;

/** The packages of npm that esbuild has bundled. @param {string[]} inputs @returns {[string, string][]} */
function bundled(inputs) {
  const names = new Set(inputs.flatMap((input) => /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(input)?.[1] ?? []));
  return [...names].sort().map((name) => {
    const folder = path.join(web, "node_modules", name);
    const { version, license } = JSON.parse(read(folder, "package.json"));
    if (license !== "MIT") throw new Error(`${name} is under ${license}; see whether the site may ship it`);
    return [`${name} ${version}`, name === "@viz-js/viz" ? vizNotice(folder) : read(folder, "LICENSE")];
  });
}

/** Viz.js comes without a file for its licence. @param {string} folder */
function vizNotice(folder) {
  const sources = new Set(read(folder, "lib/provenance.json").match(/https:[^"]*\.tar\.gz/g));
  return `${/\/\*!\n([^]*?)\*\//.exec(read(folder, "dist/viz.js"))?.[1]}
Viz.js is under the MIT licence, whose terms are given for grundy above. Graphviz is under the Eclipse Public License,
and Expat under the MIT licence. Their source, with the text of their licences:\n${[...sources].join("\n")}`;
}

/** @param {string} libraries  what libraries.sh has made @param {string} emscripten @param {string[]} inputs */
export function licences(libraries, emscripten, inputs) {
  /** @type {[string, string][]} */
  const compiled = read(libraries, "versions").trim().split("\n").map((line) =>
    [`The source package ${line}`, read(libraries, "licences", line.split(" ")[0] ?? "")]);
  /** @type {[string, string][]} */
  const sections = [
    ["grundy", read(root, "LICENSE")],
    ...compiled,
    ["Eigen, from the source package eigen3", read("/usr/share/common-licenses/MPL-2.0")],
    ["JSON for Modern C++", read("/usr/share/doc/nlohmann-json3-dev/copyright").split(/^Files: debian/m)[0] + "The MIT licence's terms are given for grundy above."],
    ["Boost", "Under the Boost Software License 1.0, which asks for no notice in compiled code."],
    ["Emscripten", read(emscripten, "LICENSE")],
    ["musl", read(emscripten, "system/lib/libc/musl/COPYRIGHT")],
    ["LLVM's libc++, libc++abi, libunwind and compiler-rt", read(emscripten, "system/lib/libcxx/LICENSE.TXT")],
    ...bundled(inputs),
  ];
  return [preface, ...sections.map(([title, text]) => `${"=".repeat(100)}\n${title}\n\n${text.trim()}`)].join("\n\n") + "\n";
}
