#include "elf/cursor.h"
#include "elf/format.h"

#include <criterion/criterion.h>

static const struct elf_format *const formats[] = { &elf32_little, &elf32_big, &elf64_little, &elf64_big };

Test(format, records_survive_a_round_trip)
{
    const struct elf_symbol symbol = { 1, 2, 3, 0x405, 0x6070809, 0xa0b0c0d };
    const struct elf_relocation relocation = { 0x1020304, ELF64_R_INFO(0x50607, 8), -9 };
    for (size_t i = 0; i < ARRAY_LENGTH(formats); i++) {
        uint8_t bytes[1 + sizeof symbol];
        write_record(&formats[i]->symbol, bytes + 1, &symbol);
        cr_assert_arr_eq(read_records(&formats[i]->symbol, bytes + 1, 1), &symbol, sizeof symbol);
        write_record(&formats[i]->rela, bytes + 1, &relocation);
        cr_assert_arr_eq(read_records(&formats[i]->rela, bytes + 1, 1), &relocation, sizeof relocation);
    }
}

Test(format, big_endian_32_bit_relocation_has_the_bytes_of_the_gabi)
{
    uint8_t bytes[sizeof(struct elf_relocation)];
    struct elf_relocation relocation = { 0x1020304, ELF64_R_INFO(0x50607, 8), -2 };
    write_record(&elf32_big.rela, bytes, &relocation);
    cr_assert_arr_eq(bytes, "\x01\x02\x03\x04\x05\x06\x07\x08\xff\xff\xff\xfe", sizeof(Elf32_Rela));
}

Test(format, is_told_from_a_whole_header_only)
{
    for (size_t i = 0; i < ARRAY_LENGTH(formats); i++) {
        uint8_t bytes[sizeof(Elf64_Ehdr)];
        struct elf_header header = elf_header_for(formats[i], ET_REL, EM_NONE);
        write_record(&formats[i]->header, bytes, &header);
        cr_assert_eq(elf_format_of(bytes, formats[i]->header.size), formats[i]);
        cr_assert_null(elf_format_of(bytes, formats[i]->header.size - 1));
    }
}

Test(cursor, reads_leb128_and_stops_at_the_end)
{
    struct cursor cursor = cursor_over((const uint8_t *)"\xb9\x64\x80\x7f\xff", 5, false);
    cr_assert_eq(cursor_unsigned(&cursor), 12857);
    cr_assert_eq(cursor_signed(&cursor), -128);
    cr_assert_not(cursor.overrun);
    cursor_unsigned(&cursor);
    cr_assert(cursor.overrun);
    cr_assert_str_eq(cursor_string(&cursor), "");
}
