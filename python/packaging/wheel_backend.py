"""Builds the wheel with the standard library, so that pip needs no network, as on many clusters."""

from __future__ import annotations

import base64
import hashlib
import re
import zipfile
from pathlib import Path


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    # As a package, since only a package can tell type checkers that it is typed.
    source = Path("samerows.py").read_bytes()
    return _write(wheel_directory, {"samerows/__init__.py": source, "samerows/py.typed": b""})


def build_editable(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    return _write(wheel_directory, {"samerows.pth": bytes(Path.cwd()) + b"\n"})


def _setting(file: str, name: str) -> str:
    return str(re.findall(f'^{name} = "(.*)"', Path(file).read_text("utf-8"), re.MULTILINE)[0])


def _write(directory: str, files: dict[str, bytes]) -> str:
    version = _setting("samerows.py", "__version__")
    info = f"samerows-{version}.dist-info"
    files[f"{info}/METADATA"] = (
        f"Metadata-Version: 2.1\nName: samerows\nVersion: {version}\nLicense: Apache-2.0\n"
        f"Summary: {_setting('pyproject.toml', 'description')}\n"
        f"Requires-Python: {_setting('pyproject.toml', 'requires-python')}\n"
    ).encode()
    files[f"{info}/WHEEL"] = (
        b"Wheel-Version: 1.0\nGenerator: samerows\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    )
    record = ""
    for path, content in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
        record += f"{path},sha256={digest.decode()},{len(content)}\n"
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()
    name = f"samerows-{version}-py3-none-any.whl"
    with zipfile.ZipFile(Path(directory, name), "w") as wheel:
        for path, content in files.items():
            wheel.writestr(path, content)
    return name
