# The linker's own share of link-time optimization: GCC's plugin runs, but is handed objects compiled earlier.
# Needs: googletest
source "${BASH_SOURCE[0]%/*}/lib/googletest.sh"
LINKING=-save-temps googletest_workload env g++ -flto -g0
mkdir -p compiled
mv ./*.ltrans.o compiled
# The plugin deletes the files that this names.
cat >replay <<'END'
#!/bin/sh
cp -lf compiled/*.o . && ls ./*.ltrans.o
END
chmod +x replay
sed -i 's|^-plugin-opt=.*lto-wrapper$|-plugin-opt=./replay|' args
