"""The `defilade` command, as the package installs it."""

import signal
import sys

from . import _native


def main() -> int:
    # Python's own handler would only note Ctrl+C, and leave the command running.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["defilade", *sys.argv[1:]])
