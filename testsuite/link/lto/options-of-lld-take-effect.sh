# Each of lld's options for LTO has its effect through LLVM's plugin.
only_on x86_64
gild_only
shape='struct Shape { virtual int sides(); }; Shape *make(); int part(int);'
echo "$shape"' int Shape::sides() { return 8; } Shape *make() { static Shape one; return &one; }
    volatile int seen; int part(int x) { if (x > 5) seen = 1; return x; }' >part.cc
echo "$shape"' Shape *volatile shape; int main(int count, char **) { shape = make(); return shape->sides() + part(count); }' >main.cc
clang++-19 -O2 -gline-tables-only -fno-rtti -fno-threadsafe-statics -flto=thin -fwhole-program-vtables -c part.cc main.cc
plugin=$(dirname "$(realpath "$(command -v clang-19)")")/../lib/LLVMgold.so
link() { $LD -plugin "$plugin" -e main main.o part.o -o prog "$@"; }

link --lto-whole-program-visibility --lto-basic-block-sections=all --lto-unique-basic-block-section-names \
    --lto-basic-block-address-map --lto-obj-path=kept --opt-remarks-filename=remarks --opt-remarks-passes=prologepilog \
    --thinlto-jobs=all --disable-verify --lto-debug-pass-manager 2>passes || fail "$(cat passes)"
expect_no_match 'call +\*' $OBJDUMP -d prog
expect_match '\.text\..*__part\.1' $READELF -SW kept1 kept2
expect_match llvm_bb_addr_map $READELF -SW prog
expect_match 'Pass: +prologepilog' cat remarks remarks.thin.*.yaml
expect_no_match 'Pass: +asm-printer' cat remarks remarks.thin.*.yaml
expect_match 'Running pass' cat passes

link --lto-whole-program-visibility --no-lto-whole-program-visibility --lto-basic-block-address-map \
    --no-lto-basic-block-address-map --lto-cs-profile-generate --lto-cs-profile-file=counts.profraw --save-temps \
    --unresolved-symbols=ignore-all
expect_match 'call +\*' $OBJDUMP -d prog
expect_no_match llvm_bb_addr_map $READELF -SW prog
expect_match __llvm_prf_cnts $READELF -SW prog
[[ -s main.o.4.opt.bc ]]

rm prog
link --thinlto-index-only --thinlto-prefix-replace=';indexes/' --thinlto-object-suffix-replace='.o;.thin'
[[ -s indexes/main.thin.thinlto.bc && ! -e prog ]]
printf 'main:1000:10\n 0: 1000\n' >samples
link --lto-sample-profile=samples --lto-debug-pass-manager 2>passes || fail "$(cat passes)"
expect_match SampleProfileLoader cat passes
rm prog
expect_error 'many' -- link --thinlto-jobs=many

mkdir unmarked
clang++-19 -O2 -fno-rtti -fno-threadsafe-statics -flto -ffat-lto-objects -c part.cc main.cc
link --lto-emit-asm -o unmarked/text
expect_match '^main:' cat unmarked/text
link --lto-emit-llvm -o unmarked/bitcode
expect_match 'define.*@main' llvm-dis-19 unmarked/bitcode -o -
link --lto-partitions=2 --lto-obj-path=half
[[ -s half && -s half1 ]]
expect_no_match _Z4parti $NM prog
link --no-fat-lto-objects
expect_match 'call.*<_Z4parti>' $OBJDUMP -d prog
