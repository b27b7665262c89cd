# Constructors and destructors come and go in updates, and run in the order of a full link.
gild_only
# unit NAME [PRIORITY...]: each priority, or "-" for none, adds a constructor and a destructor that print NAME.
unit() {
    local number=0 priority
    {
        echo '#include <stdio.h>'
        for priority in "${@:2}"; do
            [[ $priority == - ]] && priority= || priority="($priority)"
            echo "__attribute__((constructor$priority)) static void in$((++number))(void) { puts(\"$1$number\"); }"
            echo "__attribute__((destructor$priority)) static void out$number(void) { puts(\"~$1$number\"); }"
        done
    } | compile "$1.c" -fPIC
}
compile main.c -fPIC <<<'int puts(const char *); int main(void) { puts("main"); }'
expect_as_full_link() {
    expect_match "^incremental: updated.*linked again: $1 of" $CC "${link[@]}" -o prog -Wl,--incremental,--stats
    $CC "${link[@]}" -o full
    expect_output "$(run ./full)" run ./prog
}
modes=("${ALL_MODES[@]}")
on x86_64 i386 && modes+=('-pie -Wl,-z,pack-relative-relocs')
for mode in "${modes[@]}"; do
    read -ra link <<<"$mode main.o a.o b.o c.o"
    unit a
    unit b - 300
    unit c - -
    $CC "${link[@]}" -o prog -Wl,--incremental-full
    # The entries of b.o and c.o move, but neither is read.
    unit a - -
    expect_as_full_link 1
    unit a 400 - 200
    expect_as_full_link '[0-9]'
    unit b
    expect_as_full_link '[0-9]'
done
