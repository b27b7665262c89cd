# Without -rpath, LD_RUN_PATH is the run path. Perl's MakeMaker relies on that.
unlike_gnu_ld "2.40 writes an empty run path for an empty variable"
mkdir private
shared_library private/libsecret.so <<<'int secret(void) { return 3; }'
compile main.c <<<'int secret(void); int main(void) { return secret(); }'
LD_RUN_PATH=/absent:$PWD/private $CC main.o -Lprivate -lsecret -o prog
expect_status 3 run ./prog
LD_RUN_PATH=/unwanted $CC main.o -Lprivate -lsecret -Wl,-rpath,/wanted -o prog
expect_match 'PATH.*\[/wanted\]' $READELF -d prog
LD_RUN_PATH='' $CC main.o -Lprivate -lsecret -o prog
expect_no_match PATH $READELF -d prog
