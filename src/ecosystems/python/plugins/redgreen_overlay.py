"""Makes a virtual environment that borrows this interpreter's packages and writes to none of them.

Usage: python redgreen_overlay.py FOLDER. Prints the folder of scripts that it borrowed from.
"""

from __future__ import annotations

import os
import shlex
import site
import sys
import sysconfig
import venv
from importlib.util import find_spec
from pathlib import Path

PLUGINS = Path(__file__).parent
WINDOWS = os.name == "nt"
LONGEST_SHEBANG = 120


def create(folder: Path) -> None:
    venv.EnvBuilder(symlinks=not WINDOWS).create(folder)
    installed = [*site.getsitepackages(), site.getusersitepackages()]
    borrowed = [entry for entry in sys.path if entry in installed]
    start = f"import sys; sys.path.append({str(PLUGINS)!a}); import redgreen_site as site; "
    for packages in (*folder.glob("lib/*/site-packages"), *folder.glob("Lib/site-packages")):
        # Python reads these files in order, and what --setup installs should come first.
        (packages / "zz_redgreen.pth").write_text(f"{start}site.enter({borrowed!a})\n")


def borrow_scripts(scripts: Path, folder: Path) -> None:
    if WINDOWS:
        # A launcher has its interpreter built in. Only pip would write there.
        (folder / "Scripts" / "pip.cmd").write_text('@"%~dp0python.exe" -m pip %*\n')
        return
    is_venv = sys.prefix != sys.base_prefix
    for script in scripts.glob("*"):
        twin = folder / "bin" / script.name
        if twin.exists() or not script.is_file() or not os.access(script, os.R_OK):
            continue
        if runs_this_python(script):
            write_script(twin, script.read_bytes())
        elif is_venv:
            twin.symlink_to(script)
    # The system's own pip may lie elsewhere, and would install into the system.
    for pip in (folder / "bin" / name for name in ("pip", "pip3")):
        if not pip.exists() and find_spec("pip"):
            write_script(pip, b"import runpy\nrunpy.run_module('pip', run_name='__main__')\n")
    for name in ("etc", "share"):
        if Path(sys.prefix, name).is_dir() and not (folder / name).exists():
            (folder / name).symlink_to(Path(sys.prefix, name))


def runs_this_python(script: Path) -> bool:
    with script.open("rb") as file:
        start = file.read(1024)
    python = os.fsencode(Path(sys.executable).with_name("python"))
    return start.startswith(b"#!") and python in b"\n".join(start.split(b"\n")[:2])


def write_script(path: Path, code: bytes) -> None:
    path.write_bytes(shebang(path.with_name("python")) + code)
    path.chmod(0o755)


def shebang(python: Path) -> bytes:
    word = shlex.quote(str(python))
    if word == str(python) and len(word) < LONGEST_SHEBANG:
        return os.fsencode(f"#!{word}\n")
    # To sh this is a command, and to Python a string.
    return os.fsencode(f"#!/bin/sh\n'''exec' {word} \"$0\" \"$@\"\n' '''\n")


if __name__ == "__main__":
    if sys.hexversion < 0x03080000:
        sys.exit("redgreen needs Python 3.8 or later")
    own_scripts = Path(sysconfig.get_path("scripts"))
    create(Path(sys.argv[1]))
    borrow_scripts(own_scripts, Path(sys.argv[1]))
    sys.stdout.buffer.write(os.fsencode(own_scripts) + b"\n")
