# A plugin is loaded, calls back into the program, uses thread-local data, and is unloaded.
shared_library plugin.so <<'EOF'
void say(const char *);
static __thread char word[] = "work";
__attribute__((constructor)) static void load(void) { say("load"); }
__attribute__((destructor)) static void unload(void) { say("unload"); }
void work(void) { say(word); }
EOF
cat >main.c <<'EOF'
#include <dlfcn.h>
#include <stdio.h>
void say(const char *word) { printf("%s ", word); }
int main(void) {
    void *plugin = dlopen("./plugin.so", RTLD_LAZY);
    ((void (*)(void))dlsym(plugin, "work"))();
    dlclose(plugin);
    say("end");
}
EOF
for mode in "${DYNAMIC_MODES[@]}"; do
    $CC $mode -rdynamic main.c -o prog
    expect_output "load work unload end " run ./prog
done
