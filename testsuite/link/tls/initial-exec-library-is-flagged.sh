# A library that uses initial-exec says so, since the loader must give it static space.
shared_library static.so -ftls-model=initial-exec <<<'__thread int value; int get(void) { return value; }'
expect_match STATIC_TLS $READELF -d static.so
$CC -shared -fPIC static.c -o dynamic.so
expect_no_match STATIC_TLS $READELF -d dynamic.so
