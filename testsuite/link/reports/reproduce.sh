# The archive of --reproduce gives the same bytes once the inputs are gone, and writes only where it is run.
gild_only
mkdir 'old place' new
cd 'old place' || exit
compile main.c <<<'int part(void), shared(void); int main(void) { return part() + shared(); }'
compile part.c <<<'int part(void) { return 1; }'
shared_library libshared.so <<<'int shared(void) { return 2; }'
$AR rcT thin.a part.o
echo text >"it's.txt"
LD_RUN_PATH=/somewhere $CC main.o ../old\ place/thin.a "$PWD/libshared.so" "-Wl,-b,binary,it's.txt,-b,elf" \
    -Wl,-z,now,-z,noexecstack,--no-relax,-Map,"$PWD/../map",--reproduce,../case.tar -o ../prog
expect_error 'also an input' -- $CC main.o -Wl,--reproduce,main.o -o failed
expect_error 'undefined.*part' -- $CC main.o -Wl,--repro -o failed
cd ../new || exit
tar xf ../case.tar
tar xf '../old place/failed.repro.tar'
rm -r '../old place' ../map
cd case || exit
LD_RUN_PATH=/elsewhere "$LINKER_DIR/ld" @response.txt
cmp prog ../../prog
[[ ! -e ../../map ]]
cd ../failed.repro || exit
expect_error 'undefined.*part' -- "$LINKER_DIR/ld" @response.txt -o failed
cd ../.. || exit
rm -r new
