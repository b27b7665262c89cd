# A C program with DWARF 5 that exports its symbols to plugins.
# Needs: libpython3.11-dbg libexpat1-dev zlib1g-dev
config=/usr/lib/python3.11/config-3.11d-x86_64-linux-gnu
gcc "$CAPTURE" -no-pie -rdynamic $config/python.o $config/libpython3.11d.a -lexpat -lz -lm -o out
echo 'test "$(PYTHONHOME=/usr "$1" -c "import json; print(json.dumps(6 * 7))")" = 42' >check
