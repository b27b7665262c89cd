#!/bin/bash
# Run by ./run as root, inside a disposable view of the system, beside the package and hello.c.
set -euxo pipefail

# These look for gold in three different places.
COMPILERS=(gcc clang i686-linux-gnu-gcc aarch64-linux-gnu-gcc sparc64-linux-gnu-gcc)

describe_gold() {
    find /usr/bin /usr/*/bin /usr/share/man/man1 \( -name '*gold*' -o -name '*dwp*' \) -printf '%p %y %l %s\n' | sort
    dpkg-divert --list '*gold*' && dpkg-divert --list '*dwp*'
}

# expect_linker TEXT: what each compiler links under -fuse-ld=gold has this text in its notes or comments.
expect_linker() {
    local compiler
    for compiler in "${COMPILERS[@]}"; do
        "$compiler" -fuse-ld=gold hello.c -o "by-$compiler"
        [[ $(readelf --notes --string-dump=.comment "by-$compiler" 2>&1) == *"$1"* ]]
    done
    [[ $(./by-gcc) == hello && $(./by-clang) == hello ]]
}

before=$(describe_gold)
expect_linker NT_GNU_GOLD_VERSION

# The second time is an upgrade.
for _ in 1 2; do
    dpkg --install gild_*.deb
    expect_linker gild
    [[ $(gold --version) == *gild* ]]
    [[ $(dwp --version) == *gild* ]]
    [[ $(/usr/lib/gold-ld/ld --version) == *gild* ]]
    [[ $(x86_64-linux-gnu-ld.gold.distrib --version) == 'GNU gold ('* ]]
done

dpkg --remove gild
diff <(echo "$before") <(describe_gold)
expect_linker NT_GNU_GOLD_VERSION
dpkg --purge gild

# Where another package has diverted a name, ours must fail to install, and undo its own diversions.
dpkg-divert --package rival --add --no-rename --divert /usr/bin/ld.gold.rival /usr/bin/ld.gold
before=$(describe_gold)
if dpkg --install gild_*.deb; then
    exit 1
fi
diff <(echo "$before") <(describe_gold)
