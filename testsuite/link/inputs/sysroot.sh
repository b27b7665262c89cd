# --sysroot is put before -L=DIR, and before the absolute paths in a script that lies inside it.
mkdir -p root/opt/lib root/opt/real
compile value.c <<<'int value = 1;'
$AR rcs root/opt/real/libreal.a value.o
echo 'GROUP ( /opt/real/libreal.a )' >root/opt/lib/libfront.a
bare_start
$LD --sysroot="$PWD/root" start.o -u value -L=/opt/lib -lfront -o prog
expect_match ' D value$' $NM prog
