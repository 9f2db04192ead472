import pytest


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    """Lists every command that was not run as it is written."""
    reports = [report for outcome in ("passed", "failed") for report in terminalreporter.getreports(outcome)]
    notes = [f"{kind}: {note}" for report in reports for kind, note in report.user_properties]
    if notes:
        terminalreporter.section("not run as written")
        terminalreporter.line("\n".join(sorted(notes)))
