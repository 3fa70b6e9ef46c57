"""The manual's examples run."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
EXAMPLES = {
    page.name: code
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    if (code := "\n".join(re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL)))
}


@pytest.mark.parametrize("page", EXAMPLES)
def test_python_examples(page, waypost_folder, fake_slack):
    (waypost_folder / "example.py").write_text(EXAMPLES[page])
    runner = ["-m", "pytest"] if "def test_" in EXAMPLES[page] else []
    result = subprocess.run(
        [sys.executable, *runner, "example.py"],
        cwd=waypost_folder,
        env=os.environ | fake_slack.environment | {"SLACK_SIGNING_SECRET": "secret"},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr


def test_the_readme_chat(run):
    transcript = re.search(
        r"```text\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL
    )[1]
    typed = "".join(re.findall(r"(?m)^you> (.*\n)", transcript))
    assert run("chat", input=typed).stdout == re.sub(r"(?m)^you> .*\n", "", transcript)
