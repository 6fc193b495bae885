"""The examples in the README and docs/ run, in order, in an empty folder with examples/ in it.

- A toml or python block whose first line is `# name.toml` or `# name.py` is saved as that file.
- Any other python block runs, as a doctest where it has `>>>`.
- In a console block each `$ ./run ...` runs, and must print what follows it; `...` matches anything.
- sh and text blocks do not run.
"""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run_as_shown(page, cli, capsys, tmp_path, monkeypatch):
    if (ROOT / "examples").exists():
        shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "docs_example"}
    for language, body in re.findall(r"^```(\w+)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S):
        if language in ("toml", "python") and (file := re.match(r"# ([\w-]+\.(?:toml|py))\n", body)):
            Path(file[1]).write_text(body, "utf-8")
        elif language == "python" and ">>>" in body:
            test = doctest.DocTestParser().get_doctest(body, names, page.name, page.name, 0)
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed
            names = test.globs
        elif language == "python":
            exec(compile(body, page.name, "exec"), names)
        elif language == "console":
            for command, shown in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", body, re.M):
                program, *arguments = shlex.split(command.replace("\\\n", " "), comments=True)
                assert program == "./run", command
                capsys.readouterr()
                ran = cli(*arguments)
                assert ran.code == (2 if shown.startswith("wagerlab:") else 0), ran.err
                got = ran.err if ran.code else ran.out
                assert not shown or doctest.OutputChecker().check_output(shown, got, FLAGS), (
                    f"{command}\n{got}"
                )


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
