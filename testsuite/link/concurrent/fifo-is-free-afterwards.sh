# Once a link has returned, nothing reads its FIFO, so a writer waits for the next link.
gild_only
only_on x86_64
bare_start
compile large.s <<<'.data; .fill 16000000, 1, 1'
mkfifo ready
for _ in {1..10}; do
    echo large.o >ready &
    timeout 60 $LD start.o --ready-list=ready --start-pending large.o --end-pending -o prog
    expect_status 1 dd if=/dev/null of=ready oflag=nonblock
    wait $!
done
