"""Real edits to the sources of gdb-debug."""

import re
import shlex
import subprocess
from pathlib import Path

from benchmarking.workloads import Workload

# A typical file, the one whose functions have the most callers, and the largest.
EDITED_FUNCTIONS = {
    "top": "execute_command",
    "utils": "init_page_info",
    "breakpoint": "_initialize_breakpoint",
}
NEW_LINE = "  static volatile int edited; edited = getpid () + getpgid (0);\n"
# As long as make takes to start the link. Until then, timestamps could not tell two changes apart.
PAUSE_SECONDS = 0.02


def compile_edit(workload: Workload, name: str) -> tuple[Path, int]:
    """Returns the object, which is kept with the workload, and the number of the new line."""
    build = workload.home / "build" / "gdb"
    original = f"../../gdb/gdb/{name}.c"
    text = (build / original).read_text()
    opening = re.search(rf"^{EDITED_FUNCTIONS[name]} \([^;]*?\)\n{{\n", text, re.MULTILINE)
    assert opening
    source = workload.home / "edited" / f"{name}.c"
    edited = source.with_suffix(".o")
    if not edited.exists():
        source.parent.mkdir(exist_ok=True)
        source.write_text(text[: opening.end()] + NEW_LINE + text[opening.end() :])
        recipe = subprocess.check_output(
            ["make", "-n", "-W", original, "V=1", f"{name}.o"], cwd=build, text=True
        )
        words = shlex.split(next(line for line in recipe.splitlines() if line.endswith(original)))
        subprocess.run([*words[: words.index("-o")], "-w", "-o", edited, source], cwd=build, check=True)
    return edited, text.count("\n", 0, opening.end()) + 1
