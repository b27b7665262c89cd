# A release build of clang from 250 archives, with --gc-sections.
# Needs: llvm-19-dev libclang-19-dev libpolly-19-dev zlib1g-dev libzstd-dev libxml2-dev libedit-dev libz3-dev
# Starts: OUTPUT -triple x86_64-linux-gnu -fsyntax-only /dev/null
source "${BASH_SOURCE[0]%/*}/lib/clang.sh"
link_clang "" g++
write_clang_check
