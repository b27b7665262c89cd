# -init and -fini name the functions that the loader calls around a library's constructors and destructors.
shared_library lib.so -Wl,-init,opening,-fini,closing <<'EOF'
#include <stdio.h>
void opening(void) { printf("init "); }
void closing(void) { printf("fini"); }
__attribute__((constructor)) static void construct(void) { printf("constructor "); }
__attribute__((destructor)) static void destruct(void) { printf("destructor "); }
EOF
empty_main
$CC main.o -Wl,--no-as-needed ./lib.so -o prog
bit=0
! on armhf || bit=1 # The code is Thumb.
expect_match "\(INIT\) +$(printf %#x $(($(symbol_address lib.so opening) | bit)))$" $READELF -d lib.so
expect_match "\(FINI\) +$(printf %#x $(($(symbol_address lib.so closing) | bit)))$" $READELF -d lib.so
# RISC-V's loader ignores both.
on riscv64 || expect_output "init constructor destructor fini" run ./prog
