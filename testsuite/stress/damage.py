"""Ways to break an input. Each returns what it did, and the broken bytes."""

import re

from elf_fields import field_families

TRUNCATION_SHARE = 0.08
ARCHIVE_INDEX_SHARE = 0.4
ARCHIVE_INDEX_OFFSET = 68
MEMBER_HEADER_END = re.compile(rb"(?<=[\d ]{10})`\n")
MEMBER_HEADER_FIELDS = [("name", 0, 16), ("size", 48, 10), ("end", 58, 2)]
MEMBER_HEADER_VALUES = [b"", b"0", b"1", b"-60", b"9" * 10, b"/", b"//", b"/99999", b"/SYM64/", b"#1/999"]
AWKWARD_TOKENS = [
    *'(){};:,*"[\\=',
    *["", "/*", "/ 0", "% 0", "<< 64", "-1", "0", "0xffffffffffffffff", "9" * 30, "\0", "\xff", "x" * 70000],
]


def overwrite(data, offset, new):
    return data[:offset] + new + data[offset + len(new) :]


def truncate(data, random):
    limit = random.choice([min(80, len(data)), len(data), len(data)])
    size = random.randrange(limit)
    return f"cut to {size} bytes", data[:size]


def damage_elf(data, random):
    field = random.choice(random.choice(field_families(data)))
    old = field.read(data)
    modulus = 1 << 8 * field.width
    bit = 1 << random.randrange(8 * field.width)
    edges = [0, -1, modulus // 2, modulus // 2 - 1, old + 1, old - 1, old ^ bit, bit, len(data)]
    edges.append(random.randrange(64))
    value = random.choice([edge % modulus for edge in edges if edge % modulus != old])
    return f"{field.name} = {value:#x}", overwrite(data, field.offset, field.encode(value))


def damage_archive(data, random):
    header = random.choice([match.start() - 58 for match in MEMBER_HEADER_END.finditer(data)])
    name, offset, width = random.choice(MEMBER_HEADER_FIELDS)
    offset += header
    new = random.choice(MEMBER_HEADER_VALUES).ljust(width)[:width]
    if random.random() < ARCHIVE_INDEX_SHARE:
        symbol_count = int.from_bytes(data[ARCHIVE_INDEX_OFFSET : ARCHIVE_INDEX_OFFSET + 4])
        name = "index"
        offset = ARCHIVE_INDEX_OFFSET + 4 * random.randrange(symbol_count + 2)
        new = random.choice([0, 8, header, header + 1, len(data), 2**31 - 1, 2**32 - 1]).to_bytes(4)
    return f"{name} at {offset} = {new.rstrip(b' ')!r}", overwrite(data, offset, new)


def damage_text(data, random):
    tokens = re.findall(r"\s*(?:[\w.]+|\S)", data.decode())
    index = random.randrange(len(tokens))
    kept = random.choice(["", tokens[index]])
    intruder = random.choice(random.choice([AWKWARD_TOKENS, tokens]))
    tokens[index] = f"{kept} {intruder}"
    return f"token {index} = {tokens[index].strip()[:30]!a}", "".join(tokens).encode("latin-1")


def damage(data, random):
    if random.random() < TRUNCATION_SHARE:
        return truncate(data, random)
    if data.startswith(b"\x7fELF"):
        return damage_elf(data, random)
    if data.startswith(b"!<arch>"):
        return damage_archive(data, random)
    return damage_text(data, random)
