"""Copies of the source, built as someone else would build them."""

import re
import shutil
import subprocess

from harness import ENV, ROOT

# Unoptimized, to be quick.
QUICK = {"CFLAGS": "-O0 -g0", "CXXFLAGS": "-O0 -g0"}


def copy_source(folder):
    ignored = shutil.ignore_patterns(".*", "build", "build-*", "node_modules", "__pycache__")
    return shutil.copytree(ROOT, folder, ignore=ignored)


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)


def shell(script, folder, env):
    """What the script prints. It must succeed."""
    done = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script],
        cwd=folder,
        env={**ENV, **{name: str(value) for name, value in env.items()}},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert done.returncode == 0, f"{script}\n{done.stdout[-4000:]}"
    return done.stdout
