# Threads get their own C++ thread-local objects, built and destroyed once each, and exit by unwinding.
compile main.cc -fPIC <<'EOF'
#include <pthread.h>
#include <stdio.h>
int built, destroyed, unwound;
struct Tracked { int uses = 0; Tracked() { built++; } ~Tracked() { destroyed += uses; } };
struct Guard { ~Guard() { unwound++; } };
thread_local Tracked tracked;
void *work(void *) { Guard guard; tracked.uses++; pthread_exit(nullptr); }
int main() {
    for (int i = 0; i < 3; i++) {
        pthread_t thread;
        pthread_create(&thread, nullptr, work, nullptr);
        pthread_join(thread, nullptr);
    }
    printf("%d %d %d\n", built, destroyed, unwound);
}
EOF
for mode in "${ALL_MODES[@]}"; do
    $CXX $mode -pthread main.o -o prog
    expect_output "3 3 3" run ./prog
done
