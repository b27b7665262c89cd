#!/usr/bin/env python3
"""Usage: damage.py SEED COUNT OBJECT LINKER [ARGUMENT...]

Links COUNT damaged copies of OBJECT, or of its .dwo file, with each feature that reads DWARF. Every link
must end in time with status 0 or 1. With a sanitized linker, set COMPRESS to an objcopy: that moves each
section out of the mapped file and into a block of its own, where a read past its end shows.
"""

import os
import random
import re
import subprocess
import sys
from pathlib import Path

FEATURES = [
    ["--detect-odr-violations", "--gdb-index"],
    ["--strip-debug-non-line", "--gdb-index"],
    ["--compact-debug-info", "--gdb-index", "--debug-names"],
    ["--no-undefined"],
]
SECTION_ROW = re.compile(r"\] \S*\.debug_\S+ +\S+ +[0-9a-f]+ ([0-9a-f]+) ([0-9a-f]+)")


def debug_sections(path):
    listing = subprocess.check_output(["readelf", "-SW", path], text=True)
    return [(int(start, 16), int(size, 16)) for start, size in SECTION_ROW.findall(listing) if int(size, 16)]


def damage(original, sections, chance):
    data = bytearray(original)
    for _ in range(chance.choice([1, 1, 2, 6])):
        start, size = chance.choice(sections)
        place = start + chance.randrange(chance.choice([size, size, min(size, 40)]))
        length = min(chance.choice([1, 1, 1, 2, 4, 12]), start + size - place)
        byte = chance.choice(
            [0, 0x7F, 0x80, 0xFF, chance.randrange(48), chance.randrange(256), (data[place] + 1) % 256]
        )
        data[place : place + length] = bytes([byte]) * length
    return data


def main():
    chance = random.Random(int(sys.argv[1]))
    linked = Path(sys.argv[3])
    victims = [
        (path, path.read_bytes(), debug_sections(path))
        for path in (linked, linked.with_suffix(".dwo"))
        if path.exists()
    ]
    noticed = 0
    for case in range(int(sys.argv[2])):
        path, original, sections = chance.choice(victims)
        path.write_bytes(damage(original, sections, chance))
        if "COMPRESS" in os.environ:
            subprocess.run(
                [os.environ["COMPRESS"], "--compress-debug-sections", path], capture_output=True, check=False
            )
        for feature in FEATURES:
            link = subprocess.run(
                [*sys.argv[4:], linked, *feature], capture_output=True, timeout=60, check=False
            )
            if link.returncode not in (0, 1) or re.search(rb"Sanitizer|runtime error", link.stderr):
                sys.stderr.buffer.write(link.stderr)
                sys.exit(f"case {case}, {feature}: status {link.returncode}")
            noticed += f"{linked}: cannot read its debug information".encode() in link.stderr
        path.write_bytes(original)
    print(f"{noticed} links named the damaged object")


main()
