# Template-heavy C++ with debug information, under --gc-sections.
source "${BASH_SOURCE[0]%/*}/lib/templates.sh"
template_objects 48 g++
g++ "$CAPTURE" main.o objects/*.o -Wl,--gc-sections -o out
