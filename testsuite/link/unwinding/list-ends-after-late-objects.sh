# A static program's unwinder walks .eh_frame up to a zero word. That word comes last even if an object
# follows crtend.o, as a member does whose archive comes before its user.
gild_only
compile thrower.cc <<<'int thrower() { throw 3; }'
compile main.cc <<<'int thrower(); int main() { try { thrower(); } catch (int status) { return status; } }'
$AR rc libthrower.a thrower.o
$CXX -static libthrower.a main.o -o prog
expect_match 'ZERO terminator' tail -n3 <($READELF --debug-dump=frames prog)
expect_status 3 run ./prog
