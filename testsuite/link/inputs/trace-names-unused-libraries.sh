# -t names every file that -l found, even if it gives nothing. Python's ctypes reads that list.
empty_main
mkdir private
shared_library private/libspare.so <<<'int spare(void) { return 0; }'
compile idle.c <<<'int idle;'
$AR rc private/libidle.a idle.o
echo 'INPUT(libidle.a)' >private/libscript.so
$CC_AS_LD main.o -Wl,--as-needed,-t -Lprivate -lspare -lscript -o prog >trace
for file in libspare.so libidle.a libscript.so; do
    expect_match "^private/$file\$" cat trace
done
