"""Reads the results of a package's tests from its build log.

The exit status is not enough: some packages ignore their tests' failures, and a test that fails with both
linkers must not hide another.
"""

import re
from dataclasses import dataclass
from pathlib import Path

CTEST = r"^ *\d+/\d+ +Test +#\d+: (\S+) \.* *"
MESON = r"^ *\d+/\d+ (.+?) +"

# Each match is one test that passed.
PASSES = [
    r"^PASS: ",  # Automake
    CTEST + "Passed",
    MESON + r"OK +[\d.]+s",
    r"^\S+\.t \.+ ok$",  # Perl, at its default verbosity
    r"^ok \d+",  # TAP
    r" \.\.\. ok$",  # Python's unittest
]
# The group is a number of tests that passed.
PASS_TOTALS = [
    r"^# of expected passes\s+(\d+)",  # DejaGnu
    r"^=+ .*?(\d+) passed",  # pytest
]
# The group names a test that failed.
FAILURES = [
    r"^(?:FAIL|XPASS|ERROR|UNRESOLVED): (.*)",  # Automake, DejaGnu and unittest
    CTEST + r"\*\*\*(?!Skipped|Not Run \(Disabled)",
    MESON + r"(?:FAIL|ERROR|TIMEOUT|UNEXPECTEDPASS) +[\d.]+s",
    r"^(\S+\.t) +\(Wstat: \d+.* Failed: [1-9]",  # Perl
    r"^FAILED (\S+::\S+)",  # pytest
]


@dataclass
class Outcome:
    succeeded: bool
    passed: int
    failed: set[str]

    @property
    def is_clean(self) -> bool:
        return self.succeeded and not self.failed

    def is_no_worse_than(self, other: "Outcome") -> bool:
        if other.succeeded and not self.succeeded:
            return False
        return self.failed <= other.failed and self.passed >= other.passed


def read_outcome(log: Path, succeeded: bool) -> Outcome:
    text = log.read_text(errors="backslashreplace")

    def matches(patterns: list[str]) -> list[str]:
        return [match for pattern in patterns for match in re.findall(pattern, text, re.MULTILINE)]

    passed = len(matches(PASSES)) + sum(map(int, matches(PASS_TOTALS)))
    return Outcome(succeeded, passed, set(matches(FAILURES)))
