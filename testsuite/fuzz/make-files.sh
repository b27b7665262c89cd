# Fills the current directory with small objects, libraries and archives for $TARGET.
# shellcheck shell=bash disable=SC1091,SC2016,SC2034,SC2086
set -euo pipefail
suite=${BASH_SOURCE[0]%/*}
JOB_DIR=$PWD LINKER=gild PEER=''
source "$suite/../link/lib/targets.sh"
CC=$GNU_CC
CLANG="clang-19 $CLANG_TARGET -fintegrated-as"
rm -rf bin root # Nothing here is linked by gild, or run.

cp "$suite"/samples/* "$suite/../stress/samples"/{features.cc,versions.map} .
touch input # The harness supplies its contents.

$CC -c -O1 -fPIC code.c features.cc library.c
$CC -c -O1 -fno-pic -ffunction-sections -fdata-sections code.c -o fixed.o
$CC -c -O1 -fPIC -DVERSIONED code.c -o versioned.o
$CLANG -c -O1 -fPIC -ffunction-sections -faddrsig -Wa,--crel,--allow-experimental-crel code.c -o crel.o
echo 'int member(int value) { return value; }' | $CC -c -O1 -fPIC -xc - -o member.o
echo 'int tentative = 1;' | $CC -c -xc - -o member-with-a-long-name.o
for section in text text.hot code data rodata bss one two init_array.5; do
    echo ".section .$section,\"a\"; .globl a_${section//./_}; a_${section//./_}: .skip 4"
done | $CC -c -xassembler -Wa,--noexecstack,--no-warn - -o a.o
case $TARGET in
x86_64 | i386)
    $CC -c -O1 -fPIC -mtls-dialect=gnu2 -fno-plt -fcf-protection code.c -o descriptors.o
    $CC -c -O1 -fPIC -fsplit-stack code.c -o split-stack.o
    echo | $CC -c -fcf-protection -Wa,-mx86-used-note=yes -xc - -o properties.o
    ;;
sparc*)
    echo '.register %g2, #scratch; popc %g2, %g1; fzero %f0' |
        $CC -c -mcpu=ultrasparc3 -Wa,--noexecstack -xassembler - -o properties.o
    ;;
esac
if on x86_64; then
    $CC -c -O1 -fPIC -mcmodel=large code.c -o large.o
    $CC -c -O1 -fPIC -ffunction-sections -Wa,--gsframe code.c -o sframe.o
fi
echo 'int packed[99]; int copy(void) { return *packed; }' | $CC -c -O1 -fPIC -g -xc - -o small.o
for method in zlib zlib-gnu zstd; do
    $OBJCOPY --compress-debug-sections=$method small.o compressed-$method.o
done

echo 'SECTIONS { .text 0x1000 : { *(SORT(.text*)) } .data : { KEEP(*(.data* .rodata*)) } }' >simple.ld
echo 'V1 { global: shared*; *tls_get_addr; }; V2 { versioned; } V1;' >library.map
small_library="$GNU_LD -shared -s -z max-page-size=16 -z common-page-size=16 -z noseparate-code"
$small_library library.o --version-script=library.map -soname libshared.so -o libshared.so
$small_library features.o libshared.so -soname libuser.so -rpath '$ORIGIN' --hash-style=sysv -o libuser.so

$AR rcD libmembers.a member.o member-with-a-long-name.o
$AR rcDS unindexed.a member.o
$AR rcDT thin.a member.o libmembers.a
llvm-ar rcD --format=bsd bsd.a member-with-a-long-name.o member.o
SYM64_THRESHOLD=0 llvm-ar rcD wide.a member.o

debug="-c -O1 -fPIC -g -fdebug-prefix-map=$PWD=. -std=c++17 types.cc"
$CC $debug
$CC $debug -DOTHER -o other-types.o
$CC $debug -gdwarf-2 -o dwarf-2.o
$CC $debug -gdwarf-4 -fdebug-types-section -ggnu-pubnames -o dwarf-4.o
$CC $debug -gdwarf-5 -fdebug-types-section -gdwarf64 -o dwarf-64.o
$CC $debug -gsplit-dwarf -o dwarf-split.o
$CLANG $debug -gdwarf-5 -ffunction-sections -o dwarf-clang-5.o
$CLANG $debug -gdwarf-4 -ffunction-sections -gpubnames -o dwarf-clang-4.o

for version in 4 5; do
    $CLANG $debug -gdwarf-$version -gsplit-dwarf -fdebug-types-section -gno-pubnames -o packed-$version.o
    # llvm-dwp cannot read big-endian files.
    if on sparc64 sparc32; then
        cp packed-$version.dwo packed-$version.dwp
    else
        llvm-dwp-19 packed-$version.dwo -o packed-$version.dwp
    fi
    mv packed-$version.dwo loose-$version.dwo
    touch packed-$version.o.dwp # The harness supplies its contents.
done
${small_library/ -s / } packed-5.o -o packed.so
