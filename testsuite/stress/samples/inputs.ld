OUTPUT_FORMAT(elf64-x86-64)
GROUP ( "../lib.a" AS_NEEDED ( ../lib.so ) ) /* comment */
