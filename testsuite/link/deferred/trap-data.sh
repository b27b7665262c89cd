# Missing data is still an error, as is a C name that is only pointed at, since it may be data.
gild_only
trap=-Wl,--unresolved-symbols=trap
cat >data.cc <<'END'
extern "C" { extern int counter, (*hook)(void); extern __thread int own; void unknown(void), called(void); }
struct Keyless { static int member; virtual void key(); };
void (*pointer)(void) = unknown;
int main() { Keyless object; called(); return counter + hook() + own + Keyless::member; }
END
for mode in "${ALL_MODES[@]}"; do
    expect_error 'symbol: counter' 'symbol: hook' 'symbol: own' 'symbol: unknown' 'symbol: Keyless::member' \
        'symbol: vtable for Keyless' 'only functions are trapped' -- $CC $mode data.cc $trap -o prog >messages
    expect_no_match called cat messages
done

# With nothing missing, the option changes nothing, even where calls to the TLS resolver are rewritten.
compile main.c -fPIC <<<'__thread int own; int main(void) { return own; }'
for mode in "${ALL_MODES[@]}"; do
    $CC $mode main.o -o plain
    $CC $mode main.o $trap -o trapping
    cmp plain trapping
done
