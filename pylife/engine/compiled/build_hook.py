"""Hatch's hook for building the loops into a wheel, or into the checkout. Without a compiler it builds nothing."""

import os
import runpy
import shutil
import tempfile
from pathlib import Path
from typing import Any

from Cython.Build import cythonize
from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from setuptools import Distribution, Extension
from setuptools.errors import CCompilerError, ExecError, PlatformError

_HERE = Path(__file__).parent
_PACKAGE = "pylife/engine/compiled"
_DIRECTIVES = {"wraparound": False, "initializedcheck": False, "cdivision": True, "infer_types": True}


def build(folder: Path, checks_bounds: bool = False) -> Path:
    """Build the library in this folder. CFLAGS and LDFLAGS are obeyed."""
    sources = runpy.run_path(str(_HERE / "sources.py"))
    text, source = sources["joined"](_HERE / "loops"), folder / f"{sources['MODULE']}.py"
    source.write_text(f"{text}\nFINGERPRINT = {sources['fingerprint'](text)}\n", "utf-8")
    # Python itself is often built with -O2, under which gcc leaves these loops unvectorised.
    flags = [] if os.name == "nt" else ["-O3", "-g0"]
    extension = Extension(f"{_PACKAGE}/{source.stem}".replace("/", "."), [str(source)], extra_compile_args=flags)
    modules = cythonize(extension, quiet=True, compiler_directives=_DIRECTIVES | {"boundscheck": checks_bounds})
    command: Any = Distribution({"ext_modules": modules}).get_command_obj("build_ext")
    command.build_lib = command.build_temp = str(folder)
    command.ensure_finalized()
    command.run()
    return Path(command.get_outputs()[0])


class LoopsHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._folder = tempfile.TemporaryDirectory()
        try:
            library = build(Path(self._folder.name))
        except (CCompilerError, ExecError, PlatformError) as error:
            self.app.display_warning(f"The compiled loops were not built, so pylife will run on numpy alone: {error}")
            return
        if version == "editable":
            (_HERE / library.name).unlink(missing_ok=True)  # writing over it would crash a pylife that is running
            shutil.copy(library, _HERE)
        else:
            build_data["force_include"][str(library)] = f"{_PACKAGE}/{library.name}"
            build_data |= {"pure_python": False, "infer_tag": True}

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()
