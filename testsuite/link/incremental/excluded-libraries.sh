# A name stays hidden by --exclude-libs when the member's definition is not the one that counts.
gild_only
compile member.c -fPIC <<<'__attribute__((weak)) int hook(void) { return 1; } int helper(void) { return 2; }'
$AR rc libhelper.a member.o
compile hook.c -fPIC <<<'int helper(void); int hook(void) { return helper(); }'
value_object 1
link=(-shared hook.o value.o libhelper.a "-Wl,--exclude-libs,ALL" -o libvalue.so)
expect_full_link '' "${link[@]}"
expect_no_match hook exported_symbols libvalue.so
compile value.c -fPIC <<<'int hook(void); int value(void) { return hook(); }'
expect_update "${link[@]}"
expect_no_match hook exported_symbols libvalue.so

# Nor does it show when an object stops hiding it too.
for visibility in hidden default; do
    compile value.c -fPIC <<<"__attribute__((visibility(\"$visibility\"))) int hook(void); int value(void) { return hook(); }"
    $CXX "${link[@]}" -Wl,--incremental
    expect_no_match hook exported_symbols libvalue.so
done
