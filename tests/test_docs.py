"""The manual's links lead somewhere, and its config examples are accepted."""

import re
from pathlib import Path

import pytest

from wahoo_pi import __version__
from wahoo_pi.config.config_file import load

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / name for name in ("README.md", "CHANGELOG.md", "hardware/README.md")]
PAGES += sorted(ROOT.glob("docs/*/*.md"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_no_link_is_broken(page):
    links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    targets = [(page.parent / file if file else page, anchor) for file, anchor in links]
    assert [path for path, _ in targets if not path.exists()] == []
    assert [anchor for path, anchor in targets if anchor and anchor not in anchors(path)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_the_config_examples_are_accepted(page, tmp_path):
    for example in re.findall(r"```toml\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL):
        (config := tmp_path / "config.toml").write_text(example, encoding="utf-8")
        assert load(config) != load(None)


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page for page in PAGES[1:] if f"({page.relative_to(ROOT)})" not in readme] == []


def test_each_page_that_the_code_names_exists():
    folders = ("wahoo_pi", "firmware", "systemd", "hardware", "benchmarks")
    files = [path for folder in folders for path in (ROOT / folder).rglob("*") if path.is_file()]
    named = {
        page.decode()
        for file in files
        if "__pycache__" not in file.parts
        for page in re.findall(rb"docs/[\w./-]+\.md", file.read_bytes())
    }
    assert named
    assert [page for page in named if not (ROOT / page).exists()] == []


def test_the_changelog_opens_with_this_version():
    changelog = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    assert re.search(r"^## (\S+)", changelog, re.MULTILINE)[1] == __version__
