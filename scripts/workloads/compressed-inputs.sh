# The objects of `templates` with their debug sections compressed, as -gz leaves them.
source "${BASH_SOURCE[0]%/*}/lib/templates.sh"
template_objects 48 g++
printf '%s\n' objects/*.o | xargs -n 1 -P "$(nproc)" objcopy --compress-debug-sections=zlib
ONLY_CAPTURE=1 g++ "$CAPTURE" main.o objects/*.o -Wl,--gc-sections -o out
