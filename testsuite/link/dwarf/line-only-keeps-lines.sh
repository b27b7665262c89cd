# --strip-debug-non-line gives every instruction the line that it had, and keeps little else.
source "${TEST_SCRIPT%/*}/common.bash"
write_shapes_program
lines_of() {
    # On ARM, addr2line finds no directory for a file with type units, whichever linker made it.
    local short=
    ! on armhf || short=--basenames
    $OBJDUMP -d -j .text "$1" | awk -F: '/^ *[0-9a-f]+:/ { print $1 }' | $ADDR2LINE $short -e "$1" | sed -n '/\.\(cc\|h\):[0-9]/=; s/\.\(cc\|h\):[0-9]/&/p'
}
formats=(-gdwarf-2 "-gdwarf-4 -O2" "-gdwarf-4 -fdebug-types-section" "-gdwarf-5 -g3 -gz" "-gdwarf-5 -O2 -fdebug-types-section")
for compiler in "${COMPILERS[@]}"; do
    for format in "${formats[@]}"; do
        $compiler $format -fno-exceptions -ffunction-sections area.cc main.cc
        $CC -no-pie area.o main.o -Wl,--gc-sections -o full
        $CC -no-pie area.o main.o -Wl,--gc-sections,--strip-debug-non-line -o lean
        expect_match 'area.cc:16' lines_of lean
        expect_equal "$(lines_of full)" "$(lines_of lean)"
        expect_no_match 'debug_(str|types|loc|macro|addr)|DW_TAG_[^c]|Warning' $READELF -S --debug-dump=info,aranges,Ranges lean
        expect_that "$(debug_bytes lean) * 2 < $(debug_bytes full)"
    done
done
run ./lean
