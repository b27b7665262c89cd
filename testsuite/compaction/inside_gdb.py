"""Runs within gdb. Prints what gdb knows about each address and variable that the file `questions` lists."""

import os
import re
import sys
from pathlib import Path

import gdb

AGGREGATES = {gdb.TYPE_CODE_STRUCT: "struct", gdb.TYPE_CODE_UNION: "union", gdb.TYPE_CODE_ENUM: "enum"}
LEADS_ON = (gdb.TYPE_CODE_PTR, gdb.TYPE_CODE_REF, gdb.TYPE_CODE_ARRAY)
DEPTH = 3


def ask(command):
    try:
        answer = gdb.execute(command, to_string=True)
    except gdb.error as error:
        answer = f"{error}\n"
    # Some answers give the offset of a DIE.
    return re.sub(r"<0x[0-9a-f]+>|\[0x[0-9a-f]+\]|(?<= DIE )[0-9a-f]+", "", answer)


def layout(datatype, depth):
    datatype = datatype.strip_typedefs()
    if depth and datatype.code in LEADS_ON:
        return f"{datatype.sizeof}*{layout(datatype.target(), depth - 1)}"
    if not depth or datatype.code not in AGGREGATES:
        return str(datatype)
    members = []
    for field in datatype.fields():
        if hasattr(field, "enumval"):
            members.append(f"{field.name}={field.enumval}")
        elif hasattr(field, "bitpos"):
            members.append(f"{field.name}@{field.bitpos}:{field.bitsize} {layout(field.type, depth - 1)}")
    return f"{datatype} {datatype.sizeof} {{{'; '.join(members)}}}"


def found_by_name(datatype, block):
    """A name must lead to the type that it means in this unit."""
    while datatype.code in LEADS_ON:
        datatype = datatype.target()
    if not datatype.name:
        return ""
    name = f"{AGGREGATES.get(datatype.code, '')} {datatype.name}".strip()
    try:
        answer = layout(gdb.lookup_type(name, block), 2)
    except gdb.error as error:
        return str(error)
    if datatype.code == gdb.TYPE_CODE_ENUM and datatype.fields():
        constant = gdb.lookup_symbol(datatype.fields()[0].name, block)[0]
        answer += f" {constant and constant.is_constant and int(constant.value())}"
    return answer


def describe_address(address):
    place = gdb.find_pc_line(address)
    print("line", place.symtab and os.path.relpath(place.symtab.fullname()), place.line, place.pc, place.last)
    block = gdb.block_for_pc(address)
    if not block:
        return
    print(ask(f"info scope *{address}"), end="")
    while block.superblock and not block.is_static:
        print(
            "block",
            block.start,
            block.end,
            block.function and (block.function.print_name, block.function.line),
        )
        for symbol in block:
            if symbol.type and symbol.symtab:
                source = symbol.line and Path(symbol.symtab.filename).name
                print(" ", symbol.name, source, symbol.line, layout(symbol.type, DEPTH))
                print("   ", found_by_name(symbol.type, block))
        block = block.superblock


def main():
    for question in Path("questions").read_text().splitlines():
        print("==", question)
        kind, subject = question.split(" ", 1)
        if kind == "address":
            describe_address(int(subject, 16))
        else:
            print(
                ask(f"info address {subject}")
                + ask(f"whatis '{subject}'")
                + ask(f"output sizeof('{subject}')")
            )
    sys.stdout.flush()


main()
