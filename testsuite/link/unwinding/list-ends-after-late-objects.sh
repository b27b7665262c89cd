# A static program's unwinder walks .eh_frame up to a zero word. That word comes last even if an object
# follows crtend.o.
gild_only
compile thrower.cc <<<'int thrower() { throw 3; }'
compile main.cc <<<'int thrower(); int main() { try { thrower(); } catch (int status) { return status; } }'
runtime=()
for name in crt1.o crti.o crtbeginT.o crtend.o crtn.o; do
    runtime+=("$($CXX -print-file-name=$name)")
done
$CXX -static -nostartfiles "${runtime[@]:0:3}" main.o "${runtime[@]:3}" thrower.o -o prog
expect_match 'ZERO terminator' tail -n3 <($READELF --debug-dump=frames prog)
expect_status 3 run ./prog
