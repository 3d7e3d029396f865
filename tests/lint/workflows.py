"""workflows.py ACTIONLINT: checks action.yml, and the manual's workflows that use it."""

import re
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def as_workflow(action):
    """actionlint reads an action's steps only where they are those of a workflow."""
    inputs = re.search(r"^inputs:\n.*?\n\n", action, re.M | re.S)[0]
    inputs = re.sub(r"(?m)^  [\w-]+:$", r"\g<0>\n    type: string", inputs)
    inputs = inputs.replace('    default: ""\n', "")
    steps = action[action.index("  steps:\n") :]
    return (
        f"on:\n  workflow_call:\n{textwrap.indent(inputs, '    ')}"
        f"jobs:\n  action:\n    runs-on: ubuntu-latest\n{textwrap.indent(steps, '  ')}"
    )


def main():
    action = (ROOT / "action.yml").read_text()
    shown = re.findall(r"```yaml\n(on:.*?)```", (ROOT / "docs/ci.md").read_text(), re.S)
    assert shown
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, ".github/workflows")
        folder.mkdir(parents=True)
        Path(scratch, ".git").mkdir()
        Path(scratch, "action.yml").write_text(action)
        for number, text in enumerate([as_workflow(action), *shown]):
            (folder / f"{number}.yml").write_text(re.sub(r"OWNER/flamewright@\S+", "./", text))
        return subprocess.run([sys.argv[1]], cwd=scratch).returncode


if __name__ == "__main__":
    sys.exit(main())
