# What a list leaves unexported binds directly and can be collected.
gild_only
compile lib.c -fPIC -ffunction-sections <<'EOF'
int helper(void) { return 3; }
int unused(void) { return 4; }
int api_open(void) { return helper(); }
int api_secret(void) { return 5; }
EOF
compile main.c -fPIC <<<'int api_open(void); int helper(void) { return 9; } int main(void) { return api_open(); }'
printf '\xef\xbb\xbf# public\r\napi_*\r\n' >exported
printf '# lines that end in CR alone\rapi_secret' >unexported
$CC -shared lib.o -Wl,--gc-sections,--exported-symbols-list=exported,--unexported-symbols-list=unexported -o lib.so
expect_output api_open exported_symbols lib.so
expect_no_match 'unused|api_secret' $NM lib.so
$CC -rdynamic main.o ./lib.so -o prog
expect_status 3 run ./prog
