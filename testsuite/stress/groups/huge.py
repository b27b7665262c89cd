"""Ten times the largest usual link costs ten times as much, and nothing that has 32 bits wraps around."""

import os
import shutil
from pathlib import Path

from cases import case, expect
from elf_fields import SECTION_HEADER, ElfFile
from inputs import EXIT, STEP, assemble, chain_ends, repeat, step_name, write_chain_of_objects
from linking import HEALTHY_STATUS, LOADER, OUTPUT, expect_orderly_end, expect_working, link

GIBIBYTE = 1 << 30
ALLOWED_GROWTH = 25  # The small link fits the processor's caches. A quadratic one would grow by 100.
CPU_LIMIT = 300
STEPS_PER_OBJECT = 10_000
TOO_LARGE_TO_COPY = 40_000

# Exits as healthy if the pointer beyond the filler leads to the value that lies beyond more filler.
FAR_PROGRAM = f"""
    .globl _start
    _start: movabs $pointer,%rax; mov (%rax),%rax; mov (%rax),%edi; {EXIT}
    .section .ldata.1,"awl"; .byte 1
    .section .ldata.2,"awl"; pointer: .quad value
    .section .ldata.3,"awl"; .byte 3
    .section .ldata.4,"awl"; value: .long {HEALTHY_STATUS}"""
DEBUG_FILLER = '.section .debug_info,""; .byte 1'


def enlarge(path, sizes):
    """Moves the named sections to the end of the file, where they grow by a hole that takes no disk."""
    elf = ElfFile(Path(path).read_bytes())
    with open(path, "r+b") as file:
        for name, header_offset, header in elf.sections():
            if name not in sizes:
                continue
            start = file.seek(0, os.SEEK_END)
            file.write(elf.data[header["offset"] :][: header["size"]])
            file.truncate(start + sizes[name])
            for field in elf.fields(SECTION_HEADER, header_offset):
                if value := {"offset": start, "size": sizes[name]}.get(field.name):
                    file.seek(field.offset)
                    file.write(field.encode(value))


def measure(arguments):
    OUTPUT.unlink(missing_ok=True)
    result = link(arguments, "--nofile=32", CPU_LIMIT)
    expect_orderly_end(result, 0)
    expect_working()
    return result


def check_growth(name, write_inputs, size, links):
    """Compares each link with the same at a tenth of the size."""
    with case(name):
        results = {arguments: [] for arguments in links}
        for share in (size // 10, size):
            write_inputs(share)
            for arguments in links:
                results[arguments].append(measure(arguments))
        for arguments, (small, large) in results.items():
            figures = (f"{one.cpu_seconds:.2f} s, {one.peak_bytes >> 20} MB" for one in (small, large))
            print(f"{name} [{arguments}]: {' -> '.join(figures)}", flush=True)
            expect(large.cpu_seconds < ALLOWED_GROWTH * small.cpu_seconds + 0.1, "time grows too fast")
            expect(large.peak_bytes < ALLOWED_GROWTH * small.peak_bytes, "memory grows too fast")


def member_header(name, size):
    return f"{name:48}{size:<10}`\n".encode()


def write_archive(members):
    """A member is a file, the name that it defines, and the size of a hole after it. ar is too slow."""
    index_size = 8 + sum(8 + len(symbol) + 1 for _, symbol, _ in members)
    index_size += index_size % 2
    with open("lib.a", "wb") as archive:
        archive.write(b"!<arch>\n" + member_header("/SYM64/", index_size))
        index_offset = archive.tell()
        archive.seek(index_size, os.SEEK_CUR)
        numbers = [len(members)]
        for path, _, hole in members:
            numbers.append(archive.tell())
            contents = Path(path).read_bytes()
            archive.write(member_header(f"{path}/", len(contents) + hole) + contents)
            archive.seek(hole, os.SEEK_CUR)
        archive.seek(index_offset)
        archive.writelines(number.to_bytes(8) for number in numbers)
        archive.writelines(f"{symbol}\0".encode() for _, symbol, _ in members)


def write_objects(count):
    write_chain_of_objects(count)
    write_archive([(f"{i}.o", step_name(i), 0) for i in reversed(range(count))])


def check_many_mappings():
    with case("more large objects than the kernel lets one process map"):
        write_chain_of_objects(70_000)
        for i in range(70_000):
            os.truncate(f"{i}.o", TOO_LARGE_TO_COPY)
        os.truncate("ends.o", 2 * GIBIBYTE)
        result = measure("@list ends.o --no-threads")
        expect(result.peak_bytes < 2 * GIBIBYTE, "a large file was copied")


def write_symbols(count):
    """Each object is a stretch of one chain. The first four characters of a name tell which."""
    steps = repeat(STEP, STEPS_PER_OBJECT).replace(step_name(STEPS_PER_OBJECT), "NEXT0000")
    assemble("model.o", steps.replace("f000", "THIS"))
    model = Path("model.o").read_bytes()
    objects = range(count // STEPS_PER_OBJECT)
    for i in objects:
        named = model.replace(b"THIS", b"f%03x" % i)
        Path(f"{i}.o").write_bytes(named.replace(b"NEXT", b"f%03x" % (i + 1)))
    assemble("ends.o", chain_ends(count).replace(step_name(count), f"f{len(objects):03x}0000"))
    Path("list").write_text("".join(f"{i}.o\n" for i in objects))


def write_far_program(size):
    assemble("far.o", FAR_PROGRAM)
    enlarge("far.o", {".ldata.1": size * 9 // 10, ".ldata.3": size // 10})


def check_large_archive():
    with case("an archive member beyond 4 GiB"):
        assemble("filler.o", ".globl unused; unused:")
        assemble("member.o", FAR_PROGRAM)
        write_archive([("filler.o", "unused", 5 * GIBIBYTE), ("member.o", "_start", 0)])
        measure("-u _start lib.a")


def expect_refusal(arguments, cause):
    result = link(arguments, cpu_limit=CPU_LIMIT)
    expect_orderly_end(result, 1)
    expect(cause in result.stderr and not OUTPUT.exists(), result)


def check_debug_offsets():
    with case("a 32-bit debug offset beyond 4 GiB"):
        assemble("filler.o", DEBUG_FILLER)
        enlarge("filler.o", {".debug_info": GIBIBYTE})
        assemble("user.o", f'{FAR_PROGRAM}; .section .debug_info,""; here: .long here')
        expect_refusal(f"{'filler.o ' * 4} user.o --compress-debug-sections=zstd", "user.o")


def check_32_bit_files():
    for name, flags in {"loaded": '"aw"', "unloaded": '""'}.items():
        for mode in ("-e 0", "-r"):
            with case(f"over 4 GiB of {name} sections for i386 [{mode}]"):
                assemble("filler.o", f".section filler,{flags}; .byte 1", "--32")
                enlarge("filler.o", {"filler": GIBIBYTE})
                expect_refusal(f"{mode} {'filler.o ' * 5}", "do not fit")
    for mode in ("-r", "-e 0 --emit-relocs"):
        with case(f"a 32-bit relocation against symbol 2^24 [{mode}]"):
            assemble("locals.o", repeat("{name}:\n", 1 << 16), "--32")
            assemble("user.o", ".globl last; .data; last: .long last", "--32")
            expect_refusal(f"{mode} {'locals.o ' * (1 << 8)} user.o", "32-bit")


def run_group():
    expect(shutil.disk_usage(".").free > 8 * GIBIBYTE, "this group needs 8 GiB of disk")
    exports = f"-pie --export-dynamic --hash-style=both {LOADER}"
    check_growth("100,000 objects", write_objects, 100_000, ["ends.o @list", "ends.o lib.a"])
    check_many_mappings()
    check_growth("10 million symbols", write_symbols, 10_000_000, ["ends.o @list", f"ends.o @list {exports}"])
    check_growth("an output of 5 GiB", write_far_program, 5 * GIBIBYTE, ["far.o --build-id"])
    check_large_archive()
    check_debug_offsets()
    check_32_bit_files()
