# Haskell. Debian's GHC always asks for gold, so only PATH changes: huge section counts, --gc-sections,
# a partial link that joins a module to its C stub, and shared libraries.
needs ghc
PATH=$LINKER_DIR:$PATH

prepare() {
    mkdir static dynamic
}

build() {
    local ghc=(ghc -fforce-recomp "-i$RECIPE_DIR")
    "${ghc[@]}" -outputdir static -split-sections -threaded "$RECIPE_DIR/Main.hs" -o static/program
    "${ghc[@]}" -outputdir dynamic -dynamic -fPIC -shared "$RECIPE_DIR/Squares.hs" -o dynamic/libsquares.so
    "${ghc[@]}" -outputdir dynamic -dynamic -c -idynamic "$RECIPE_DIR/Main.hs"
    ghc -dynamic dynamic/Main.o -package containers -Ldynamic -lsquares -optl-Wl,-rpath,'$ORIGIN' -o dynamic/program
}

run_tests() {
    check static prints '(338350,49)' static/program
    check dynamic prints '(338350,49)' dynamic/program
    check partial-link grep -q gild <(readelf --string-dump=.comment static/Squares.o)
}
