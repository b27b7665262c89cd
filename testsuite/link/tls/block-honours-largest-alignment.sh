# With .tbss aligned more strictly than .tdata, every thread still sees the right initial values at
# aligned addresses.
compile main.c -fPIC <<'EOF'
#include <pthread.h>
#include <stdio.h>
__thread char tag[3] = "ok";
__thread short count = 513;
__thread char wide[5] __attribute__((aligned(1024)));
void *show(void *unused) {
    volatile unsigned long address = (unsigned long)wide;
    printf("%s %d %d %lu;", tag, count++, wide[4]++, address % 1024);
    return unused;
}
int main(void) {
    pthread_t thread;
    show(0);
    pthread_create(&thread, 0, show, 0);
    return pthread_join(thread, 0);
}
EOF
for mode in "${ALL_MODES[@]}"; do
    $CC $mode -pthread main.o -o prog
    expect_output "ok 513 0 0;ok 513 0 0;" run ./prog
done
