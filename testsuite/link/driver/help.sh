# --help has what libtool, GCC's configure and CMake look for.
$LD --help >help.txt
expect_match ': supported targets:.* elf' cat help.txt
expect_match ": supported emulations:.* $EMULATION" cat help.txt
for word in no-whole-archive --push-state --pop-state --dependency-file -Bstatic -Bdynamic no-demangle \
    eh-frame-hdr -pie as-needed build-id sysroot gc-sections; do
    expect_match "$word" cat help.txt
done
