"""Tries one package with gild, and judges the result."""

import json
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from building import delete_outputs, run_rules, with_stand_in, without_configuring
from linked_files import is_made_by_gild, programs_and_libraries
from links import compare_links, install_stand_in
from outcomes import Outcome, read_outcome
from sources import Package, PackageError, install_dependencies, unpack


@dataclass
class Verdict:
    summary: str
    problems: list[str] = field(default_factory=list)
    broke_off: bool = False  # The rules failed, though no test is known to have.


class Trial:
    def __init__(self, package: Package, linker: bytes):
        self.package = package
        self.linker = linker
        self.tree = package.work / "tree"
        self.log = package.work / "gild.log"
        self.gnu_log = package.work / "gnu-ld.log"
        # This file exists while the tree is fit to be relinked.
        self.memo = package.work / "agreed.json"

    def recipe(self) -> str:
        return f"{self.package.control_file()} {self.package.environment()}"

    def configuration(self) -> str:
        """What a kept tree depends on. Build systems choose their options by the linker's banner."""
        banner = subprocess.run([self.package.work / "linker/ld", "-v"], capture_output=True, text=True)
        return f"{self.recipe()} {banner.stdout}"

    def outcome_with_gnu_ld(self) -> Outcome:
        """Builds in a tree of its own, as gild's answers to configure may be what breaks a test."""
        memo = self.package.work / "gnu-ld.json"
        known = json.loads(memo.read_text()) if memo.exists() else {}
        if known.get("recipe") == self.recipe():
            return read_outcome(self.gnu_log, known["succeeded"])
        tree = self.package.work / "gnu-ld-tree"
        unpack(self.package, tree)
        outcome = run_rules(self.package, tree, self.gnu_log, {})
        if not outcome.succeeded and not outcome.failed:
            raise PackageError(f"it does not build with GNU ld either; see {self.gnu_log}")
        memo.write_text(json.dumps({"recipe": self.recipe(), "succeeded": outcome.succeeded}))
        return outcome

    def judge_tests(self, ours: Outcome) -> Verdict:
        verdict = Verdict(f"{ours.passed} tests pass" if ours.passed else "no tests counted")
        if ours.is_clean:
            return verdict
        verdict.broke_off = not ours.succeeded and not ours.failed
        theirs = self.outcome_with_gnu_ld()
        if shared := ours.failed & theirs.failed:
            verdict.summary += f"; these fail with GNU ld too: {', '.join(sorted(shared))}"
        if not ours.is_no_worse_than(theirs):
            what = ", ".join(sorted(ours.failed - theirs.failed)) or "the build or its tests"
            verdict.problems.append(f"failed with gild alone: {what}; see {self.log} and {self.gnu_log}")
        return verdict

    def build(self, shipped: set[Path], variables: dict[str, str], passed_before: int = 0) -> Verdict:
        """Shipped are the programs and libraries that came with the source."""
        stand_in = install_stand_in(self.package.work, self.linker)
        outcome = run_rules(self.package, self.tree, self.log, with_stand_in(stand_in) | variables)
        comparison = compare_links(self.package.work)
        outputs = programs_and_libraries(self.tree) - shipped
        verdict = self.judge_tests(outcome)
        verdict.summary = f"{comparison.links} links, {verdict.summary}"
        verdict.problems += comparison.differences
        # A driver that misses the stand-in runs the system's linker without a word.
        verdict.problems += [f"gild did not link {path}" for path in outputs if not is_made_by_gild(path)]
        if not outputs or not comparison.links:
            verdict.problems.append(f"nothing was linked; see {self.log}")
        if outcome.passed < passed_before:
            verdict.problems.append(f"{passed_before} tests passed in the last run; see {self.log}")
        if not verdict.problems:
            memo = {
                "configuration": self.configuration(),
                "shipped": sorted(map(str, shipped)),
                "passed": outcome.passed,
            }
            self.memo.write_text(json.dumps(memo))
        return verdict

    def build_afresh(self) -> Verdict:
        unpack(self.package, self.tree)
        install_dependencies(self.package, self.tree)
        return self.build(programs_and_libraries(self.tree), {})

    def run(self, afresh: bool) -> Verdict:
        install_stand_in(self.package.work, self.linker)
        memo = json.loads(self.memo.read_text()) if self.memo.exists() else {}
        self.memo.unlink(missing_ok=True)
        if afresh or memo.get("configuration") != self.configuration():
            return self.build_afresh()
        shipped = set(map(Path, memo["shipped"]))
        delete_outputs(self.tree, programs_and_libraries(self.tree) - shipped)
        verdict = self.build(shipped, without_configuring(), memo.get("passed", 0))
        verdict.summary = f"relinked, {verdict.summary}"
        # Some rules cannot run twice in one tree, as when they make a folder that is already there.
        if verdict.broke_off:
            relink_log = self.log.replace(self.package.work / "relink.log")
            verdict = self.build_afresh()
            verdict.summary += f"; built anew, as the kept tree failed (see {relink_log})"
        return verdict
