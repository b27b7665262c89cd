# Over 1 GB of output with debug information, from clang's objects with compact relocations (CREL).
# Needs: clang-19
# Too slow: bfd gold
source "${BASH_SOURCE[0]%/*}/lib/templates.sh"
template_objects 720 clang++-19 -Wa,--crel,--allow-experimental-crel
ONLY_CAPTURE=1 g++ "$CAPTURE" main.o objects/*.o -o out
