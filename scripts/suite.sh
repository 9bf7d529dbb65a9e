# shellcheck shell=sh
# Sourced by the scripts that run tests. `suite PYTHON MARKS` runs those that pytest's -m selects by MARKS.

# Or every worker and server would compile the project afresh.
unset PYTHONDONTWRITEBYTECODE

suite() {
    status=0
    "$1" -m pytest --numprocesses=auto --maxprocesses=4 --dist=worksteal -m "$2" --ignore=tests/browser || status=$?
    # Playwright leaves an event loop running, which breaks any asyncio test after it.
    "$1" -m pytest tests/browser --numprocesses=2 --dist=worksteal -m "$2" || status=$?
    return "$status"
}
