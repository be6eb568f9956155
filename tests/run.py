"""Install all that the checks need, and run every one. Arguments go to pytest."""

import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PORTABLE = [f"xlrules/{part}" for part in ("core", "l5r", "mecha", "functions", "house.py")]


def has_libreoffice():
    if not shutil.which("soffice") or not Path("/usr/bin/python3").exists():
        return False
    said = subprocess.run(["soffice", "--version"], capture_output=True, text=True).stdout
    version = tuple(map(int, re.findall(r"\d+", said)[:2]))
    uno = subprocess.run(["/usr/bin/python3", "-c", "import uno"], capture_output=True)
    return version >= (25, 2) and not uno.returncode


def install_libreoffice():
    """On Debian. Elsewhere the tests that need it are skipped, except in CI, where they fail."""
    if has_libreoffice() or not shutil.which("apt-get"):
        return
    root = [] if os.geteuid() == 0 else ["sudo"]
    if root and not shutil.which("sudo"):
        return
    print("Installing LibreOffice, and a font for Japanese names.", flush=True)
    apt = [*root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    subprocess.call([*apt, "update"])
    release = []
    if "bookworm" in Path("/etc/os-release").read_text():  # whose own LibreOffice is too old
        ask = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Release: bookworm"]
        mirror = subprocess.check_output(ask, text=True).split()[0]
        source = f"deb {mirror} bookworm-backports main\n"
        tee = [*root, "tee", "/etc/apt/sources.list.d/xlrules-backports.list"]
        subprocess.run(tee, input=source, text=True, stdout=subprocess.DEVNULL)
        subprocess.call([*apt, "update"])
        release = ["-t", "bookworm-backports"]
    install = [*apt, "install", "-y", "--no-install-recommends"]
    for packages in (
        [*release, "libreoffice-calc", "python3-uno"],
        ["fonts-crosextra-carlito", "fonts-dejavu-core", "fonts-ipafont-gothic"],
    ):
        subprocess.call([*install, *packages], stdout=subprocess.DEVNULL)


def main():
    installed = runpy.run_path(str(ROOT / "cli" / "start.py"))["installed"]
    programs = installed(ROOT / ".venv-checks", "[dev]")
    install_libreoffice()
    checks = [
        ["ruff", "check", "."],
        ["ruff", "format", "--check", "."],
        ["mypy"],
        ["lint-imports", "--no-cache"],
        ["vermin", "-q", "--no-tips", "--violations", "-t=3.9-", *PORTABLE],
        ["pytest", "-q", "-n", "2", "--dist", "loadfile", *sys.argv[1:]],
    ]
    failed = []
    for name, *args in checks:
        print("==", name, *args, flush=True)
        if subprocess.call([str(programs / name), *args], cwd=ROOT):
            failed.append(name)
    return f"Failed: {', '.join(failed)}" if failed else 0


if __name__ == "__main__":
    sys.exit(main())
