# One file with no console, in dist/:  pyinstaller build_exe.spec
from pathlib import Path

import font_source_sans_pro
import PIL

ROOT = Path(SPECPATH)
FONTS = Path(font_source_sans_pro.font_directory)
FONT_FILES = ["SourceSansPro-Regular.ttf", "SourceSansPro-Semibold.ttf", "LICENSE.txt"]

# Pillow's hook takes every format, and each brings its codec.
PICTURE_FORMATS = {"PngImagePlugin", "GifImagePlugin"}
OTHER_FORMATS = {path.stem for path in Path(PIL.__file__).parent.glob("*ImagePlugin.py")} - PICTURE_FORMATS

# Imported only by code that pylife never runs, or inside a `try`.
UNUSED = [
    *(f"PIL.{name}" for name in [*OTHER_FORMATS, "ImageCms", "ImageQt", "ImageTk", "_avif", "_imagingft", "_webp"]),
    *(f"pygame.{name}" for name in ["_camera", "_freetype", "camera", "freetype", "midi", "mixer", "mixer_music"]),
    *(f"numpy.{name}" for name in ["f2py", "fft", "polynomial", "testing"]),
    *["PyQt5", "qtpy"],  # pyperclip would use them if they happened to be installed
    *["_hashlib", "_ssl", "ssl"],  # OpenSSL: pylife opens no connection, and hashlib has its own fallbacks
    *["doctest", "pkg_resources", "pydoc", "readline", "setuptools", "tkinter", "unittest"],
]

analysis = Analysis(
    [str(ROOT / "pylife" / "__main__.py")],
    pathex=[str(ROOT)],
    datas=[
        (str(ROOT / "assets"), "pylife/assets"),
        (str(ROOT / "LICENSE"), "."),
        *((str(FONTS / name), "font_source_sans_pro/files") for name in FONT_FILES),
    ],
    excludes=UNUSED,
)

EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    analysis.binaries,
    analysis.datas,
    name="pylife",
    console=False,
    upx=False,  # it slows the start, and virus scanners distrust it
)
