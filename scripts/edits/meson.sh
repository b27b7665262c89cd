# The C++ project under Meson and Ninja.
quoted() { printf "'%s', " "$@"; }
read -ra libraries <<<"$BALLAST"
describe() {
    cat >meson.build <<END
project('tool', 'cpp')
core = static_library('core', [$(quoted model/*.cc)])
plugin = shared_library('plugin', [$(quoted plugin/*.cc)])
executable('tool', [$(quoted app/*.cc)], link_with: [core, plugin], link_args: [$(quoted "${libraries[@]}")])
END
}
build() { ninja -C out; }
program() { out/tool; }
. "$LIB/cxx-project.sh"
LDFLAGS=$LINK_FLAGS meson setup out >/dev/null
. "$LIB/cxx-edits.sh"
