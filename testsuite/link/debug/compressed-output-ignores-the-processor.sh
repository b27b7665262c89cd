# Compression gives the same bytes on old and new processors.
gild_only
only_on x86_64
[[ $($NM "$LINKER") != *__[at]san_init* ]] || skip 'qemu cannot run a sanitized linker'
seq 100000 >numbers
compile numbers.s <<<$'.section .debug_numbers\n.incbin "numbers"'
for format in zlib zstd; do
    $LD -shared numbers.o --build-id --compress-debug-sections=$format -o native.so
    for processor in qemu64 Nehalem max; do
        qemu-x86_64 -cpu $processor "$LINKER" -shared numbers.o --build-id --compress-debug-sections=$format -o emulated.so
        cmp native.so emulated.so
    done
done
