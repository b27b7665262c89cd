# In a version script an exact name beats a wildcard, wherever each stands. A plain reference binds to
# the @@ version, and the @ version stays reachable.
echo 'NET_1 { global: net_*; sum; local: net_secret; *; }; NET_2 { net_poll; } NET_1;' >map
shared_library libnet.so -Wl,--version-script=map <<'EOF'
int net_open(void) { return 1; }
int net_poll(void) { return 2; }
int net_secret(void) { return 3; }
int unlisted(void) { return 4; }
__attribute__((symver("sum@NET_1"))) int old_sum(void) { return 10; }
__attribute__((symver("sum@@NET_2"))) int new_sum(void) { return 20; }
EOF
compile main.c -D_GNU_SOURCE <<'EOF'
#include <dlfcn.h>
#include <stdio.h>
int sum(void);
int call(void *function) { return function ? ((int (*)(void))function)() : 0; }
int at(char *name, char *version) { return call(dlvsym(RTLD_DEFAULT, name, version)); }
int main(void) {
    printf("%d %d %d ", at("net_open", "NET_1"), at("net_poll", "NET_1"), at("net_poll", "NET_2"));
    printf("%d %d ", call(dlsym(RTLD_DEFAULT, "net_secret")), call(dlsym(RTLD_DEFAULT, "unlisted")));
    printf("%d %d\n", sum(), at("sum", "NET_1"));
}
EOF
$CC main.o ./libnet.so -o prog
expect_output "1 0 2 0 0 20 10" run ./prog
