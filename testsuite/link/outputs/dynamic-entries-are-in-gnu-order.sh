# The entries of .dynamic are in GNU ld's order. The loader of syslinux needs DT_PLTREL before DT_JMPREL.
compile code.c -fPIC <<'EOF'
#include <stdio.h>
static const char *volatile text = "text";
__attribute__((constructor, destructor)) static void hook(void) { puts(text); }
int main(void) { return 0; }
EOF
echo 'V1 { global: main; };' >versions
tags() { $READELF -d "$1" | sed -n 's/^ *0x[0-9a-f]* (\([A-Z_0-9]*\)).*/\1/p' | grep -v SPARC_REGISTER | xargs; }
mkdir unmarked
common=-Wl,--hash-style=both,-rpath,/nowhere,-z,now,--version-script=versions
for flags in -pie '-shared -Wl,-soname,name,-Bsymbolic,-f,other,--audit,auditor'; do
    $CC $flags $common code.o -o ours
    $GNU_CC $flags $common code.o -o unmarked/theirs
    expect_equal "$(tags ours)" "$(tags unmarked/theirs)"
    expect_match 'PLTRELSZ PLTREL JMPREL' tags ours
done
