# A deferred link uses the LD_RUN_PATH that it was given, and is repeated when an indirect library changes.
gild_only
only_on x86_64
indirect_callback deep -Wl,-rpath,"$PWD/deep"
compile spare.c <<<'int spare(void) { return 9; }'
mkdir unmarked
LD_RUN_PATH=$PWD $CC main.o spare.o -L. -lupper -Wl,--deferred -o unmarked/prog
LD_RUN_PATH=/elsewhere expect_status 7 unmarked/prog
shared_library deep/liblower.so <<<'int spare(void); int lower(void) { return spare(); }'
expect_status 9 unmarked/prog
