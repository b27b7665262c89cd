# Lazy binding would lose the registers of a function with a variant calling convention. So its symbol keeps the
# mark, whether the definition or any caller has it, and a dynamic tag makes the loader look.
only_on aarch64
compile marked.s <<<'.globl marked; .type marked, @function; .variant_pcs marked; marked: ret'
compile plain.s <<<'.globl plain; .type plain, @function; plain: ret'
$CC -shared marked.o plain.o -o lib.so
expect_match 'VARIANT_PCS.* marked' $READELF --dyn-syms lib.so
expect_no_match VARIANT_PCS $READELF -d lib.so

compile calls-marked.s <<<'b marked'
compile calls-plain.s <<<'b plain'
compile marks-plain.s <<<'.variant_pcs plain; b plain'
$CC -shared calls-plain.o ./lib.so -o user.so
expect_no_match VARIANT_PCS $READELF -d --dyn-syms user.so
for inputs in "calls-marked.o ./lib.so" "calls-marked.o marked.o" "calls-plain.o marks-plain.o"; do
    $CC -shared $inputs -o user.so
    expect_match AARCH64_VARIANT_PCS $READELF -d user.so
    expect_match 'VARIANT_PCS.* (marked|plain)' $READELF --dyn-syms user.so
done
