# --bp-startup-sort puts the functions of each traced run together, before all others.
gild_only
{
    for name in {a,b,idle}{1,2,3,4}; do echo "int $name(void) { return __LINE__; }"; done | sort -k2.2
    echo 'static int hidden(void) { return 0; } int main(void) { return hidden(); }'
} | compile main.c -ffunction-sections
{
    printf '%s\n' :ir :temporal_prof_traces 2 2 1 'main,main.c;hidden,a1,a2,a3,a4' 1 'main,main.c;hidden,b1,b2,b3,b4'
    printf '%s\n1\n1\n1\n\n' main 'main.c;hidden' {a,b}{1,2,3,4}
} >profile.txt
llvm-profdata-19 merge profile.txt -o profile
link() { $CC main.o -Wl,--bp-startup-sort=function "$@"; }
link -Wl,--irpgo-profile=profile,--print-symbol-order=order -o prog
run ./prog
functions() { $NM -n "$1" | awk '$3 ~ /^(main|hidden|(a|b|idle)[1-4])$/ { print $3 }'; }
expect_equal "$(cat order)" "$(functions prog | sed 10q)"
expect_equal $'hidden\nmain' "$(sed 2q order | sort)"
# The first of each run's own functions may stay with those two. The rest are no longer interleaved.
expect_that "$(sed 1,2d order | tr -d 0-9 | uniq | wc -l) <= 3"

# The printed order gives the same program.
$CC main.o -Wl,--symbol-ordering-file=order -o again
cmp prog again

expect_error 'needs --irpgo-profile' -- link -o failed
expect_error 'profile.txt is not an indexed profile' -- link -Wl,--irpgo-profile=profile.txt -o failed
head -c -20 profile >cut-short
expect_error 'cut-short: the profile is damaged' -- link -Wl,--irpgo-profile=cut-short -o failed
