# The templates workload with -ggnu-pubnames, from which other linkers take the names for --gdb-index.
source "${BASH_SOURCE[0]%/*}/lib/templates.sh"
template_objects 48 g++ -ggnu-pubnames
g++ "$CAPTURE" main.o objects/*.o -Wl,--gc-sections -o out
