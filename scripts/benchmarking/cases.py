"""What to measure: a workload, with extra options or under other conditions than the usual.

Usually the linker is run directly, with its inputs in the page cache, and replaces an older output
beside them.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Case:
    workload: str
    flags: str = ""
    fresh: bool = False
    cold: bool = False
    tmpfs: bool = False
    through_gcc: bool = False
    only_peer: str = ""  # The others accept the option, but do nothing.

    def title(self) -> str:
        conditions = {
            "fresh output": self.fresh,
            "cold cache": self.cold,
            "on tmpfs": self.tmpfs,
            "through gcc": self.through_gcc,
        }
        parts = [self.workload, self.flags, *(name for name, holds in conditions.items() if holds)]
        return ", ".join(part for part in parts if part)


# Scripts, -r and LTO have workloads of their own: vmlinux, llvm-relocatable and lto-replayed.
FEATURES = [
    Case("clang", "--icf=all"),
    Case("llvm-shared", "--build-id=sha1"),
    Case("rust-debug", "-Map=out.map"),
    Case("templates", "--compress-debug-sections=zlib"),
    Case("templates", "--compress-debug-sections=zstd"),
    Case("gdb-debug", "--gdb-index"),
    Case("templates-pubnames", "--gdb-index"),
    Case("googletest-split", "--gdb-index"),
    Case("sanitized", "--detect-odr-violations", only_peer="gold"),
]

CONDITIONS = [
    Case("hello-c", through_gcc=True),
    Case("rust-debug", through_gcc=True),
    Case("llvm-shared", fresh=True),
    Case("huge-crel", fresh=True),
    Case("llvm-shared", tmpfs=True),
    Case("templates", cold=True),
]
