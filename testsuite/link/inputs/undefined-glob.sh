# --undefined-glob links each member that defines a matching name, and keeps all such names alive.
unlike_gnu_ld 'it lacks the option'
for name in plugin_png plugin_gif unrelated; do
    compile $name.c <<<"int $name(void) { return 1; }"
done
compile own.c -ffunction-sections <<<'int plugin_own(void) { return 1; } int unrelated_own(void) { return 2; }'
$AR rc lib.a plugin_png.o plugin_gif.o unrelated.o
empty_main
$CC main.o own.o lib.a '-Wl,--undefined-glob=plugin_*,--undefined-glob,absent*,--gc-sections' -o prog
expect_equal "$($NM prog | grep -Eo '(plugin_|unrelated|absent).*' | xargs)" 'plugin_gif plugin_own plugin_png'
