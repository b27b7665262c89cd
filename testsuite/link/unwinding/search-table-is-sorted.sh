# The table in .eh_frame_hdr is in address order, though the records come in another.
{
    echo 'void level_0() { throw 45; }'
    sections=(.text.unlikely .text .text.hot elsewhere .text.startup)
    for level in {1..40}; do
        echo "__attribute__((section(\"${sections[level % 5]}\")))"
        echo "void level_$level() { level_$((level - 1))(); }"
    done
    echo 'int main() { try { level_40(); } catch (int value) { return value; } }'
} | compile main.cc
$CXX main.o -o prog
expect_status 45 run ./prog
expect_output R segment_flags prog GNU_EH_FRAME "$(section_address prog .eh_frame_hdr)"
