"""Has CMake build the Python module. The C++ libraries come from the system: see docs/python.md."""

import importlib.util
import os
import re
import subprocess
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent


class BuildWithCMake(build_ext):
    def build_extension(self, extension: Extension) -> None:
        options = {
            "GRUNDY_BUILD_PYTHON": "ON",
            "GRUNDY_BUILD_TOOL": "OFF",
            "GRUNDY_BUILD_TESTS": "OFF",
            "GRUNDY_INSTALL": "OFF",
            "GRUNDY_PYTHON_PACKAGE": Path(self.get_ext_fullpath(extension.name)).resolve().parent,
            "Python_EXECUTABLE": sys.executable,
        }
        # Without the Python package, CMake finds the system's headers.
        if importlib.util.find_spec("pybind11"):
            import pybind11

            options["pybind11_DIR"] = pybind11.get_cmake_dir()
        definitions = [f"-D{name}={value}" for name, value in options.items()]
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(os.cpu_count() or 1)
        subprocess.run(["cmake", "-S", ROOT, "-B", self.build_temp, *definitions], check=True)
        subprocess.run(["cmake", "--build", self.build_temp, "--target", "grundy_python", "-j", jobs], check=True)


setup(
    version=re.findall(r"project\(grundy VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text(encoding="utf-8"))[0],
    ext_modules=[Extension("grundy._core", sources=[])],
    cmdclass={"build_ext": BuildWithCMake},
)
