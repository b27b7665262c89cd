# Fortran and Ada nest procedures, and gdb takes a breakpoint on one only if the index has it.
source "${TEST_SCRIPT%/*}/common.bash"
only_on x86_64
cat >nest.f90 <<'EOF'
subroutine outer(n)
    call inner
contains
    subroutine inner
        n = n + 1
    end subroutine
end subroutine
EOF
gfortran -g -fPIC -c nest.f90
empty_main
$CC main.o nest.o -Wl,--gdb-index -o prog
expect_match 'Breakpoint 1 at .*nest.f90' debug prog 'break inner'
