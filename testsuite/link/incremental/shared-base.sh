# An update lets go of the state before it returns, so the next can start from the same base at once.
gild_only
only_on x86_64
bare_start
$LD start.o --incremental -o base
for _ in {1..20}; do
    $LD start.o --incremental --incremental-base=base --threads=4 --stats -o prog 2>messages
    flock --nonblock "$(entry_of base)" true
    expect_match 'incremental: updated a copy' cat messages
done
