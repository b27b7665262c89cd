# The entry point and the symbols of -u, -init and -fini are roots, also by way of --defsym.
printf 'void %s(void) {}\n' begin wanted opening closing aliased dead | compile code.c -ffunction-sections
$LD -pie --gc-sections code.o -e begin -u wanted -init opening -fini closing \
    --defsym=alias=aliased -u alias -o prog
for name in begin wanted opening closing aliased; do
    expect_match " [Tt] $name\$" $NM prog
done
expect_no_match ' dead$' $NM prog
