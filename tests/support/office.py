"""LibreOffice as an independent reader and writer of workbooks."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest


def need(program, package):
    """The program's path. Without it the test is skipped, except in CI, where it fails."""
    return shutil.which(program) or missing(package)


def missing(package):
    (pytest.fail if os.environ.get("XLMAZE_REQUIRE_OFFICE") else pytest.skip)(f"needs {package}")


class Converter:
    def __init__(self, folder):
        self.program, self.folder = need("soffice", "LibreOffice Calc"), folder

    def convert(self, source, suffix):
        """The file as LibreOffice saves it."""
        source = Path(source).resolve()
        out = source.parent / f"libreoffice-{suffix}"
        self.convert_all([source], suffix, out)
        return out / f"{source.stem}.{suffix}"

    def convert_all(self, sources, suffix, out):
        """Into the folder `out`, with one start of LibreOffice."""
        profile = (self.folder / "profile").as_uri()
        words = ["--headless", "--convert-to", suffix, "--outdir", out, *sources]
        command = [self.program, f"-env:UserInstallation={profile}", *words]
        subprocess.run(command, check=True, capture_output=True, timeout=120)

    def pages(self, source, dots_per_inch=60):
        """The printed pages, as pictures."""
        from PIL import Image

        pdf = self.convert(source, "pdf")
        command = [
            need("pdftoppm", "poppler"),
            "-r",
            str(dots_per_inch),
            "-png",
            pdf,
            pdf.with_suffix(""),
        ]
        subprocess.run(command, check=True)
        return [
            Image.open(page).convert("RGB") for page in sorted(pdf.parent.glob(f"{pdf.stem}-*.png"))
        ]
