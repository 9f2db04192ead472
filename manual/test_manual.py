"""Runs every command of README.md and docs/, page by page, each page in an empty folder.

| Variable | Meaning |
| --- | --- |
| DEFILADE | The binary. |
| DEFILADE_PYTHON | A Python that has the package `defilade` and Dask. Pages that need it are skipped without it. |
| DEFILADE_TEST_DATA | The public data. Pages that need it are skipped without it. |
| DEFILADE_MANUAL | `full` shortens nothing. |

It needs bash, curl and jq. `tables.py` holds what pages are given and what is shortened, and `pytest -s -k PAGE`
shows a page's commands with their output.
"""

import os
import re
import shlex
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path

import pytest

import pages
import stand_ins
from desk import Desk, refuse_other_hosts
from pages import PAGES, ROOT, Command
from tables import GIVEN, INPUTS, PRINTED, PROVED_ELSEWHERE, SHORTENED, SLOW

IS_FULL = {"": False, "full": True}[os.environ.get("DEFILADE_MANUAL", "")]
CARGO_RUN = "cargo run --release -- "
SCHEDULER = "tcp://head:8786"
PLACEHOLDER = re.compile(r"(?<!\S)(?:[A-Z]+(?![\w/])|DIR/|\[|\.\.\.)")

Note = Callable[[str, str], None]


def path_from(variable: str) -> str:
    """Symbolic links stay, since a virtual environment's Python is one."""
    if not os.environ.get(variable):
        pytest.skip(f"it needs {variable}")
    return os.path.abspath(os.environ[variable])


@pytest.fixture
def desk(tmp_path: Path) -> Iterator[Desk]:
    folder, programs, logs = (tmp_path / name for name in ("desk", "bin", "logs"))
    for made in folder, programs, logs:
        made.mkdir()
    (programs / "defilade").symlink_to(Path(os.environ["DEFILADE"]).resolve(strict=True))
    with stand_ins.map_services(tmp_path / "tile.tif") as services:
        environment = {
            name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")
        }
        environment |= services | {
            "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
            "DEFILADE_CACHE": str(tmp_path / "cache"),
            "MANUAL": str(ROOT / "manual"),
        }
        desk = Desk(folder, logs, environment, patience_s=3 * 3600 if IS_FULL else 600)
        yield desk
        desk.clear()


def furnish(desk: Desk, name: str, files: dict[str, str]) -> None:
    recipes = [INPUTS[given] for given in GIVEN.get(name, [])]
    if any("$DEFILADE_TEST_DATA" in recipe for recipe in recipes):
        desk.run(f"DEFILADE_TEST_DATA={shlex.quote(path_from('DEFILADE_TEST_DATA'))}")
    for recipe in recipes:
        desk.run(recipe)
    for file, text in files.items():
        # An XML namespace looks like an address, and is never fetched.
        refuse_other_hosts(re.sub(r'xmlns\S*="[^"]*"', "", text))
        (desk.folder / file).parent.mkdir(parents=True, exist_ok=True)
        (desk.folder / file).write_text(text, encoding="utf-8")


def is_mention(desk: Desk, text: str) -> bool:
    """Running text may name a command without the arguments that it needs, or with placeholders for them."""
    if not PLACEHOLDER.search(text) and not re.fullmatch(r"[a-z][a-z0-9]*( [a-z][a-z0-9]*)+", text):
        return False
    help_text = desk.run(f"{PLACEHOLDER.split(text)[0].split(' -')[0]} --help")
    for flag in re.findall(r"(?<![\w-])--?[a-z][\w-]*", text):
        assert flag in help_text, f"`{text}` has a flag that its help does not know"
    return bool(PLACEHOLDER.search(text) or re.search(rf"Usage: {text} (\[OPTIONS\] )?[-<]", help_text))


def steps(desk: Desk, name: str, commands: list[Command], note: Note) -> Iterator[Command]:
    for number, command in enumerate(commands):
        text = command.text
        if command.kind == "inline" and command in commands[:number]:
            continue
        if not IS_FULL and text.startswith(SLOW.get(name, ())):
            note("left to the full mode", f"{name}: {text}")
            continue
        if proof := next((why for start, why in PROVED_ELSEWHERE.items() if text.startswith(start)), None):
            note("not run here", f"{name}: {text} ({proof})")
            if not text.startswith(CARGO_RUN):
                continue
            text = text.replace(CARGO_RUN, "defilade ")
        if command.kind == "inline" and is_mention(desk, text):
            note("a name or a pattern, held against --help", f"{name}: {text}")
            continue
        short = text
        for long, brief in ({} if IS_FULL else SHORTENED.get(name, {})).items():
            short = short.replace(long, brief)
        if short != text:
            note("shortened", f"{name}: {' '.join(short.split())}")
        yield Command(command.kind, short)


@pytest.mark.parametrize("name", [name for name in PAGES if pages.read(name).commands])
def test_the_commands_of_a_page_run(name: str, desk: Desk, record_property: Note) -> None:
    page, printed = pages.read(name), ""
    if any(command.kind == "python" or command.text.startswith("python ") for command in page.commands):
        desk.run(f'python() {{ {shlex.quote(path_from("DEFILADE_PYTHON"))} "$@"; }}')
    furnish(desk, name, page.files)
    with ExitStack() as servers:
        for command in steps(desk, name, page.commands, record_property):
            text, began = command.text, time.monotonic()
            if SCHEDULER in text:
                cluster = servers.enter_context(stand_ins.dask_cluster(path_from("DEFILADE_PYTHON")))
                text = text.replace(SCHEDULER, cluster)
            if SCHEDULER in command.text or "terrain fetch" in text:
                record_property("against a stand-in on loopback", f"{name}: {command.text}")
            if command.kind == "python":
                text = f"python - <<'PYTHON'\nimport defilade\n{text}PYTHON"
            output = desk.run(text)
            print(f"\n$ {text}    # {time.monotonic() - began:.1f} s\n{output[:3000]}", end="")
            printed += output
    desk.finish()
    for pattern in PRINTED.get(name, []):
        assert re.search(pattern, printed), f"nothing printed matches `{pattern}`"


def test_the_tables_hold_nothing_that_the_manual_has_dropped() -> None:
    assert {*GIVEN, *SHORTENED, *SLOW, *PRINTED} <= {*PAGES}
    assert {given for needs in GIVEN.values() for given in needs} == {*INPUTS}
    for name, changes in SHORTENED.items():
        texts = [command.text for command in pages.read(name).commands]
        assert [long for long in changes if not any(long in text for text in texts)] == [], name


@pytest.mark.parametrize("name", PAGES)
def test_the_links_of_a_page_lead_somewhere(name: str) -> None:
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", (ROOT / name).read_text("utf-8")):
        target = (ROOT / name).parent / file if file else ROOT / name
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings], file


@pytest.mark.parametrize(
    "lines", [["false"], ["false | true"], ["false &", "wait"], ["true &"], ["echo $UNSET"]]
)
def test_a_command_that_fails_is_noticed(lines: list[str], desk: Desk) -> None:
    with pytest.raises(AssertionError):
        for line in lines:
            desk.run(line)
        desk.finish()


@pytest.mark.parametrize(
    "text", ["--listen 0.0.0.0:3000", "--dis-send viewer:3000", "curl https://example.org"]
)
def test_an_address_beyond_loopback_is_refused(text: str) -> None:
    with pytest.raises(AssertionError):
        refuse_other_hosts(text)


@pytest.mark.parametrize("text", ["```\ndefilade play\n```\n", "Try:\n\n    defilade play\n"])
def test_a_command_cannot_hide_in_another_kind_of_block(text: str) -> None:
    with pytest.raises(ValueError):
        pages.parse(text)
