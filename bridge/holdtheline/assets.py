"""Where the browser code, the manifest and the examples are: inside an installed wheel, or in the checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent.parent

PLUGIN = _ROOT / "plugin"
MANIFEST = _ROOT / "manifest"
EXAMPLES = _ROOT / "examples"
