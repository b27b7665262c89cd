# Small limits on memory and on the stack do not stop a small link, with any number of threads.
gild_only
[[ $($NM "$LINKER") != *__[at]san_init* ]] || skip 'a sanitizer needs terabytes of address space'
bare_start
printf 'deep = %s1%s;\n' "$(printf '(%.0s' {1..990})" "$(printf ')%.0s' {1..990})" >deep.ld
$LD start.o deep.ld -o expected
for limit in --as=$((32 << 20)) --as=$((64 << 20)) --as=$((400 << 20)) --data=$((16 << 20)) --stack=$((64 << 10)); do
    for threads in 1 64; do
        prlimit $limit $LD start.o deep.ld --threads=$threads -o prog
        cmp expected prog
    done
done
compile large.c <<<'char large[40 << 20] = { 1 };'
expect_error 'memory' -- prlimit --as=$((32 << 20)) $LD start.o large.o -o too-large
