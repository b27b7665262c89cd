# The same Go programs for arm64, where Go insists on gold for every mode that shares code.
needs gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
export GOARCH=arm64
CROSS_COMPILER=aarch64-linux-gnu-gcc
EMULATOR=(qemu-aarch64 -L /usr/aarch64-linux-gnu)
source "$RECIPE_DIR/../cgo/recipe.sh"
