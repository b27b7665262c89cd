# Under --run, Go links a program that uses cgo with gild.
only_on x86_64
needs_build_tree
go version || skip 'needs Go'
cat >main.go <<'END'
package main

// #include <stdlib.h>
import "C"

func main() { C.exit(7) }
END
CGO_ENABLED=1 GOCACHE=$PWD/unmarked "$GILD" --run --build-id=0x1234 -- go build -o prog main.go
expect_equal 1234 "$(build_id prog)"
expect_status 7 ./prog
