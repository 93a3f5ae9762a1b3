"""Prints each dependency pinned to the lowest version that pyproject.toml allows."""

import re
import sys
import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]
for requirement in project["dependencies"] + project["optional-dependencies"]["networkx"]:
    bound = re.match(r"([\w-]+)>=([\w.]+)", requirement)
    if not bound:
        sys.exit(f"{requirement} needs a lower bound.")
    print(f"{bound[1]}=={bound[2]}")
