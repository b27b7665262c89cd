# The unwinder finds .eh_frame_hdr even if a script puts it into a section of another name.
compile main.c -fPIC -fasynchronous-unwind-tables <<'END'
#include <unwind.h>
static _Unwind_Reason_Code count(struct _Unwind_Context *context, void *depth) { return ++*(int *)depth, 0; }
int main(void) { int depth = 0; _Unwind_Backtrace(count, &depth); return depth < 2; }
END
echo 'SECTIONS { .index : { *(.eh_frame_hdr) } } INSERT AFTER .rodata;' >script.ld
$CC main.o -T script.ld -o prog
run ./prog

unlike_gnu_ld 'its segment covers the whole section'
echo 'SECTIONS { .index : { QUAD(0) *(.eh_frame_hdr) } } INSERT AFTER .rodata;' >script.ld
$CC main.o -T script.ld -o prog
run ./prog
