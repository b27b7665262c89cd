"""What the link map of a tiny project says, in terms that do not depend on addresses."""

import re
from collections import Counter

from tiny_outputs import require

OUTPUT_LINE = re.compile(r"(\S+)\s+0x(\w+) +0x(\w+)$")
INPUT_LINE = re.compile(r" (\S+)\s+0x(\w+) +0x(\w+) (.*)$")
SYMBOL_LINE = re.compile(r" +0x(\w+) +(\S+)( = \w+)?$")
# These are not merged with those of other objects in an update, or only grow.
UNSTABLE_SIZES = (".rodata.str", ".debug_str", ".eh_frame")


def describe_map(text, meaning):
    """Adds to the facts of the output, and checks that the map is this output's."""
    text = re.sub(r"^( ?[^\s(]+)\n +0x", r"\1 0x", text, flags=re.MULTILINE)
    members, _, rest = text.partition("\nDiscarded input sections\n")
    discarded, _, rest = rest.partition("\nMemory map\n")
    meaning.facts["map of members"] = members.partition("\nAllocating")[0]
    meaning.contents.update({("common in the map", line): True for line in re.findall(r".* 0x.*", members)})
    if meaning.contents is meaning.facts:
        meaning.facts["map of discarded sections"] = sorted(discarded.splitlines())
    meaning.facts["map of inputs"] = re.findall(r"^LOAD .*", rest, re.MULTILINE)
    addresses = {(symbol.name.partition("@")[0], symbol.value) for symbol in meaning.symbols}
    lines, output, file, position, end = Counter(), None, None, 0, 0
    for line in rest.partition("Linker script and memory map")[2].splitlines():
        if match := OUTPUT_LINE.match(line):
            output, position, end = match[1], int(match[2], 16), int(match[2], 16) + int(match[3], 16)
            address, _, size = meaning.sections[output]
            require((position, end) == (address, address + size), f"the map has {output} elsewhere")
        elif match := INPUT_LINE.match(line):
            name, address, size, file = match[1], int(match[2], 16), int(match[3], 16), match[4]
            if name.startswith(UNSTABLE_SIZES) or name == "*fill*" or file == "<linker>":
                continue
            require(position <= address <= end - size, f"the map has {name} of {file} in a wrong place")
            position = address + size
            lines["section in the map", output, name, size, file] += 1
        elif (match := SYMBOL_LINE.match(line)) and match[2][0] in "fv" and meaning.symbols:
            name = match[2].partition("@")[0]
            require((name, int(match[1], 16)) in addresses, f"the map has {name} at another address")
            lines["symbol in the map", name] = 1
    meaning.contents.update(lines if meaning.contents is meaning.facts else dict.fromkeys(lines, True))
