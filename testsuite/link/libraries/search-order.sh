# Indirect libraries are sought in GNU ld's order, and those for another target are passed over.
gild_only
places=(link rpath environment own/sub root/configured root/usr/lib given)
for place in "${places[@]}"; do
    mkdir -p "$place"
    name=from_${place//\//_}
    shared_library "$place/liblower.so" -nostdlib <<<"int $name(void); int lower(void) { return $name(); }"
    echo "int $name(void) { return 0; }"
done >definitions
compile callbacks.c <definitions
shared_library own/libupper.so -nostdlib -Llink -llower -Wl,-rpath,"\$ORIGIN/absent:\${ORIGIN}/sub" \
    <<<'int lower(void); int upper(void) { return lower(); }'
mkdir -p root/etc/more unmarked
printf '# A comment.\r\ninclude /etc/more/*.conf\r\n' >root/etc/ld.so.conf
printf 'include ../ld.so.conf\n  /configured # A circle of includes ends.' >root/etc/more/one.conf
cp link/liblower.so unmarked/
printf '\0\0' | dd of=unmarked/liblower.so bs=1 seek=18 conv=notrunc status=none
bare_start

for place in "${places[@]}"; do
    LD_LIBRARY_PATH=environment $LD start.o callbacks.o own/libupper.so --fatal-warnings --sysroot=root \
        -Lgiven -rpath rpath -rpath-link unmarked:link -o prog
    expect_equal "$(exported_symbols prog | grep -o 'from_[a-z_]*')" "from_${place//\//_}"
    rm "$place/liblower.so"
done
