"""Reads the commands and the example files out of a page of the manual."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

ROOT = Path(__file__).resolve().parent.parent
PAGES = sorted(path.relative_to(ROOT).as_posix() for path in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")])

FENCE = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
PROGRAM = r"(?:defilade|cargo) "
SPAN = re.compile(rf"`({PROGRAM}[^`]+)`")
FILE_NAME = re.compile(r"`([\w/-]+\.\w+)`:\s*\Z")
HERE_DOCUMENT = re.compile(r"<<'?(\w+)")


@dataclass(frozen=True)
class Command:
    """One command of a `sh` block, a whole `python` block, or a command in the running text."""

    kind: Literal["sh", "python", "inline"]
    text: str


@dataclass(frozen=True)
class Page:
    commands: list[Command]
    files: dict[str, str]
    """A block is a file if the text before it ends with a file's name and a colon."""


def read(name: str) -> Page:
    return parse((ROOT / name).read_text(encoding="utf-8"))


def parse(text: str) -> Page:
    page, done = Page([], {}), 0
    for fence in FENCE.finditer(text):
        prose, language, done = text[done : fence.start()], fence[2], fence.end()
        body = re.sub(rf"(?m)^{fence[1]}", "", fence[3])
        page.commands.extend(inline_commands(prose))
        if language == "sh":
            page.commands.extend(shell_commands(body))
        elif language == "python":
            page.commands.append(Command("python", body))
        elif re.search(rf"(?m)^(?:\$ )?{PROGRAM}", body):
            raise ValueError(f"commands belong in a block that is marked `sh`:\n{body}")
        elif name := FILE_NAME.search(prose):
            page.files[name[1]] = body
    page.commands.extend(inline_commands(text[done:]))
    return page


def inline_commands(prose: str) -> Iterator[Command]:
    if indented := re.search(rf"(?m)^ {{4,}}{PROGRAM}.*", prose):
        raise ValueError(f"commands belong in a block that is marked `sh`:\n{indented[0]}")
    return (Command("inline", " ".join(span.split())) for span in SPAN.findall(prose))


def shell_commands(block: str) -> Iterator[Command]:
    lines = iter(re.sub(r"\\\n\s*", "", block).splitlines())
    for line in lines:
        command = [re.sub(r"(^|\s+)# .*", "", line)]
        if here := HERE_DOCUMENT.search(line):
            while command[-1] != here[1]:
                command.append(next(lines))
        if command[0]:
            yield Command("sh", "\n".join(command))
