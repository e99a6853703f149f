# pyinstaller build_exe.spec  makes, in dist/, one file with no console; or pylife.app on macOS.
import sys
import tomllib
from pathlib import Path

import font_source_sans_pro
import PIL
import pygame

ROOT = Path(SPECPATH)
sys.path.insert(0, str(ROOT))
from pylife.registration.common import ENDINGS, KIND_OF_FILE, SCHEME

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

# PyInstaller turns a PNG into each system's kind of icon.
ICON = str(Path(workpath, "icon.png"))
pygame.image.save(pygame.image.load_sized_svg(ROOT / "assets" / "icon.svg", (1024, 1024)), ICON)

program = PYZ(analysis.pure), analysis.scripts
# UPX slows the start, and virus scanners distrust it.
options = {"name": "pylife", "console": False, "upx": False, "icon": None if sys.platform == "linux" else ICON}

if sys.platform == "darwin":  # a bundle is a folder, and PyInstaller is ending its support for one file inside it
    folder = COLLECT(EXE(*program, exclude_binaries=True, **options), analysis.binaries, analysis.datas, name="pylife")
    document = {"CFBundleTypeName": KIND_OF_FILE, "CFBundleTypeExtensions": list(ENDINGS), "CFBundleTypeRole": "Viewer"}
    BUNDLE(
        folder,
        name="pylife.app",
        icon=ICON,
        bundle_identifier="app.pylife",
        version=tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"],
        info_plist={
            "CFBundleURLTypes": [{"CFBundleURLName": "pylife board", "CFBundleURLSchemes": [SCHEME]}],
            "CFBundleDocumentTypes": [document | {"LSHandlerRank": "Alternate"}],  # it displaces no other program
        },
    )
else:
    EXE(*program, analysis.binaries, analysis.datas, **options)
