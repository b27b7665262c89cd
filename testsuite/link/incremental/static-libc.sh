# A first call into libc.a is an update, though its members bring IFUNCs, stdio tables and sections such as .text.avx.
gild_only
export CXX=$CC
# calling FLAG STATEMENTS
calling() {
    compile main.c "$1" -fno-builtin <<EOF
#include <pthread.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
int main(void) { char text[40] = ""; $2; puts(text); }
EOF
}
# step STATEMENTS OUTPUT: the earlier steps' calls stay, but their text is cleared.
step() {
    statements+="memset(text, 0, sizeof text); { $1; }"
    calling "${mode% *}" "$statements"
    expect_update $mode main.o -o prog
    expect_output "$2" run ./prog
}
for mode in "${STATIC_MODES[@]}"; do
    statements=
    calling "${mode% *}" ''
    $CC $mode main.o -o prog -Wl,--incremental
    step 'sprintf(text, "%g", strtod("1.5", 0))' 1.5
    step 'regex_t r; regmatch_t m; regcomp(&r, "a+", REG_EXTENDED); regexec(&r, "baa", 1, &m, 0); *text = 48 + m.rm_eo' 3
    step 'strncat(text, strpbrk("abcd", "cb"), 2)' bc
    step 'time_t t = 0; strftime(text, 40, "%Y", gmtime(&t))' 1970
    step 'FILE *f = fmemopen("12 34", 5, "r"); fscanf(f, "%*d %s", text); fclose(f)' 34
    step 'pthread_t t; void *r; pthread_create(&t, 0, (void *)strdup, "thread"); pthread_join(t, &r); strcpy(text, r)' thread
    # The members go again. So do the PLT entries of their IFUNCs.
    calling "${mode% *}" 'strcpy(text, "gone")'
    if on sparc32; then # There, some of them are the only ones to ask for a capability.
        $CC $mode main.o -o prog -Wl,--incremental
    else
        expect_update $mode main.o -o prog
    fi
    expect_output gone run ./prog
done
