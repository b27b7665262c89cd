"""Print how many sequences of the Cortex-A53 errata 843419 and 835769 a program's code has.

It reads the output of `objdump -d`, so it shares no decoding with the linker, and data is not taken for code.
"""

import re
import sys

PAGE = 4096
BRANCHES = re.compile(r"(b|bl|br|blr|ret|b\.\w+|cbn?z|tbn?z)\s")
ACCESS = re.compile(r"(ld|st|prf)\w*\s")
ACCUMULATES = re.compile(r"(madd|msub|[su]maddl|[su]msubl)\s+x")


def writes(instruction, register):
    return not instruction.startswith("st") and re.match(rf"\w+\s+[xw]{register},", instruction)


def has_843419(code, address):
    page = re.match(r"adrp\s+x(\d+),", code[address])
    if not page or address % PAGE < PAGE - 8:
        return False
    second, third, fourth = (code.get(address + distance, "") for distance in (4, 8, 12))
    last = re.compile(rf"(ldr|str|prfm)\w*\s+\w+, \[x{page[1]}(, #\d+)?\]$")
    if not ACCESS.match(second) or writes(second, page[1]):
        return False
    return last.match(third) or (
        last.match(fourth) and not BRANCHES.match(third + " ") and not writes(third, page[1])
    )


def has_835769(code, address):
    previous = code.get(address - 4, "")
    if not ACCUMULATES.match(code[address]) or not ACCESS.match(previous):
        return False
    loaded = re.match(r"ld\w+\s+[xw](\d+),", previous)
    return not (loaded and re.search(rf", [xw]{loaded[1]}\b", code[address]))


def main():
    lines = (re.match(r"\s*([0-9a-f]+):\s+(.*?)\s*(//.*)?$", line) for line in sys.stdin)
    code = {int(line[1], 16): line[2] for line in lines if line}
    print(*(sum(bool(has(code, address)) for address in code) for has in (has_843419, has_835769)))


main()
