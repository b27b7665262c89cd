# An entry function of ARMv8-M gets a gateway, the import library lists just those, and --in-implib keeps
# their addresses.
only_on cortex_m3
entries() {
    for name; do
        echo "__attribute__((cmse_nonsecure_entry)) int $name(void) { return ${#name}; }"
    done | cat - <(echo 'void secret(void) {} void _start(void) { secret(); }') |
        compile secure.c -mcpu=cortex-m33 -mcmse -ffunction-sections
}
link="$LD secure.o --gc-sections --section-start=.gnu.sgstubs=0x20000 --cmse-implib"
entries first second
$link --out-implib=old.o -o secure
expect_equal "$($NM -j old.o | xargs)" "first second"
for name in first second; do
    address=$(symbol_address old.o $name)
    expect_equal "$address" "$(symbol_address secure $name)"
    expect_that "$address >= 0x20000 && $address < 0x20010"
    $OBJDUMP -d -Mforce-thumb --start-address=$((address & ~1)) --stop-address=$(((address & ~1) + 8)) secure >gateway
    expect_match '\bsg\b' cat gateway
    expect_match "b\.w.*<__acle_se_$name>" cat gateway
done
expect_equal "$(section_size secure .gnu.sgstubs)" 32

compile user.c -mcpu=cortex-m33 <<<'int second(void); int _start(void) { return second(); }'
$LD user.o old.o -o user
expect_match "blx?\s+$(printf %x $(($(symbol_address old.o second) & ~1))) " $OBJDUMP -d user

entries added second first
expect_error 'added' -- $link --in-implib=old.o
$link --in-implib=old.o --out-implib=new.o -o secure
expect_equal "$($NM new.o | grep -v added)" "$($NM old.o)"
expect_that "$(symbol_address new.o added) >= 0x20010"
$link --in-implib=old.o --out-implib=new.o -o secure

gild_only
entries second
expect_match 'first is no longer' $link --in-implib=old.o -o secure
expect_error 'is at 0x30000, but old.o has its gateways at 0x20000' -- ${link/0x20000/0x30000} --in-implib=old.o
expect_error 'sgstubs has no address' -- $LD secure.o
expect_error 'secure.o: symbol [0-9]+ is not an absolute' -- $link --in-implib=secure.o
expect_error 'user.o, is an object' -- $link --out-implib=user.o
