"""Where the files under assets/ are."""

from pathlib import Path


def asset(relative_path: str) -> Path:
    """Wheels and executables hold the assets inside the package; a checkout has them beside it."""
    package = Path(__file__).parent
    inside = package / "assets"
    return (inside if inside.is_dir() else package.parent / "assets") / relative_path
