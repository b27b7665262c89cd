# The state stays out of sight, or lives in a folder that links in fresh directories share.
gild_only
only_on x86_64
printing_main
value_object 1
mkdir visible
touch visible/prog.gild-state
$CXX main.o value.o -o visible/prog -Wl,--incremental
expect_output prog ls visible
git init -q visible
expect_output '?? prog' git -C visible status --porcelain

# in_sandbox OUTPUT ARGUMENT...: links in a directory that is removed afterwards, and prints the report.
in_sandbox() (
    top=$PWD
    cd "$(mktemp -d sandbox.XXXXXX)" || exit
    ln -s "$top"/{main,value}.o .
    $CXX main.o value.o -o "$PWD/$1" -Wl,--incremental,--incremental-report,--incremental-dir="$top/deep/states" "${@:2}"
    ./"$1"
    [[ ! -e .gild ]]
    rm -r "$PWD"
)
expect_match '^incremental: full link of .*/a in [0-9.]+ ms: there is no state' in_sandbox a
value_object 2
in_sandbox a >log 2>&1
expect_match '^incremental: updated .*/a in [0-9.]+ ms: .*objects changed: 1' cat log
expect_output 2 tail -n +2 log

# Links of one output and of others, all at once.
value_object 3
links=()
for name in a a a b c; do
    in_sandbox $name >"result${#links[@]}" &
    links+=($!)
done
for link in "${links[@]}"; do
    wait "$link"
done
expect_output 3 sort -u result?

# The oldest entries go first, but not one that is in use, and never the user's own files.
rm -r deep/states
for name in a b c; do
    in_sandbox $name
done
touch -d '2 hours ago' deep/states/a.*/{.,.gitignore,*}
touch -d '1 hour ago' deep/states/b.*/{.,.gitignore,*}
mkdir deep/states/mine.gild && touch deep/states/mine.gild/state
limit=$(($(du -sk deep/states/a.* | cut -f1) * 7 / 2))
exec 3<"$(echo deep/states/a.*)"
flock 3
in_sandbox d -Wl,--incremental-dir-limit=${limit}K
exec 3<&-
expect_equal 'a c d mine' "$(cd deep/states && printf '%s\n' * | cut -d. -f1 | xargs)"
in_sandbox e -Wl,--incremental-dir-limit=1
expect_output mine.gild ls deep/states
expect_output state ls deep/states/mine.gild
expect_status 1 $LD --incremental-dir-limit=10X

# Beside the outputs, only the states of those that are gone expire, or count towards the limit.
mkdir cleaned
for name in kept old recent; do
    $CXX main.o value.o -o cleaned/$name -Wl,--incremental
done
rm cleaned/{old,recent}
touch -d '8 days ago' cleaned/.gild/{kept,old}.*/{.,.gitignore,*}
states_beside_outputs() (cd cleaned/.gild && printf '%s\n' * | cut -d. -f1 | xargs)
$CXX main.o value.o -o cleaned/new -Wl,--incremental
expect_output 'kept new recent' states_beside_outputs
$CXX main.o value.o -o cleaned/newer -Wl,--incremental,--incremental-dir-limit=1
expect_output 'kept new newer' states_beside_outputs

# A folder that cannot be made costs only the updates.
expect_match 'no state is kept: cannot create main.o/states' \
    $CXX main.o value.o -o prog -Wl,--incremental,--incremental-report,--incremental-dir=main.o/states
expect_output 3 ./prog

# On another file system, the output is a copy.
other=$(mktemp -d -p /dev/shm) || exit 0
trap 'rm -r "$other"' EXIT
expect_full_link '' main.o value.o -o prog -Wl,--incremental-dir="$other"
for number in 4 5; do
    value_object $number
    expect_update main.o value.o -o prog -Wl,--incremental-dir="$other"
    expect_output $number ./prog
done
