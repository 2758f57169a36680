"""The manual points only at what exists."""

import re
from urllib.parse import unquote

import pytest

from tests.harness import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
# A page may name a path from the top, or from inside the package that it is talking about.
PACKAGES = [ROOT / "shared/dy73", ROOT / "server/dy73_server", ROOT / "client/dy73_client"]
BASES = [ROOT, *(package.parent for package in PACKAGES), *PACKAGES]
TOP_FOLDERS = (".ci", "client", "docs", "scripts", "server", "shared", "tests")

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def prose(page):
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them from headings, numbering those that repeat."""
    found = set()
    for heading in re.findall(r"(?m)^#+ +(.*)", prose(page)):
        anchor = stem = re.sub(r"[^\w -]", "", heading.strip().lower()).replace(" ", "-")
        repeats = 0
        while anchor in found:
            repeats += 1
            anchor = f"{stem}-{repeats}"
        found.add(anchor)
    return found


def broken_links(page):
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    for link in re.findall(r"\]\(([^)\s]+)", text) + re.findall(r'(?:src|href)="([^"]+)"', text):
        if not re.match(r"[a-z]+:", link):
            path, _, anchor = unquote(link).partition("#")
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                yield link


def missing_paths(page):
    """Of the words in code, inline or fenced, that start at a top folder or name a module."""
    code = re.findall(r"```.*?```|`[^`\n]+`", page.read_text(encoding="utf-8"), re.DOTALL)
    for word in " ".join(code).replace("`", " ").split():
        path = word.partition("::")[0].rstrip(".,:")
        if re.fullmatch(r"[\w.*-]+(/[\w.*-]+)*/?", path) and "/" in path:
            ours = path.split("/")[0] in TOP_FOLDERS or path.endswith(".py")
            if ours and not any(any(base.glob(path.rstrip("/"))) for base in BASES):
                yield path


@each_page
def test_every_link_leads_to_a_file_and_a_heading_that_exist(page):
    assert list(broken_links(page)) == []


@each_page
def test_every_path_that_a_page_names_exists(page):
    assert list(missing_paths(page)) == []


def test_a_dead_link_a_dead_anchor_and_a_moved_file_are_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# The `Top`, again\n[a](#the-top-again) [b](page.md#bottom) [c](gone.md)\n"
        "[d](https://example.org/gone) `tests/fixtures` `games/gone.py` `ssh/host_key`\n"
        "```\n# bottom\npython scripts/gone.py --fast\n```\n"
    )
    assert list(broken_links(page)) == ["page.md#bottom", "gone.md"]
    assert list(missing_paths(page)) == ["games/gone.py", "scripts/gone.py"]
