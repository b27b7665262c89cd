# Wherever a stub is, its program is kept private, and $ORIGIN is the stub's folder.
# shellcheck disable=SC2016
gild_only
only_on x86_64
umask 022
mkdir -p cache {own,copied,shared,planted}/lib
export XDG_CACHE_HOME=$PWD/cache
number=1
for folder in own copied shared planted; do
    shared_library $folder/lib/libvalue.so -Wl,-soname,libvalue.so <<<"int value(void) { return $number; }"
    number=$((number + 1))
done
object=$'$(touch injected) `touch injected`; "\'\n.o'
$CC -c -xc - -o "$object" <<<'int value(void); int main(void) { return value(); }'
$CC "$object" own/lib/libvalue.so -Wl,--deferred,-rpath,'/none:$ORIGIN/lib' -o own/prog

# expect_kept STUB STATUS FOLDER
expect_kept() {
    expect_status "$2" "$1"
    local program
    program=$(realpath "$($LD --link-deferred "$1")")
    expect_match "^$(realpath "$3")/" echo "$program"
    expect_output 700 stat -c %a "$program"
}
expect_kept own/prog 1 own
expect_output '' find own -path '*/.prog.*' ! -type l -perm /077
ln -s own/prog link
expect_kept ./link 1 own

cp -a own/prog own/.prog.* copied
expect_kept copied/prog 2 copied
mv copied/prog copied/moved
expect_kept copied/moved 2 copied

chmod 1777 shared
cp own/prog shared
expect_kept shared/prog 3 cache
expect_output '' find shared -name '.*'

cp own/prog planted
mkdir -m 777 planted/.prog.deferred
expect_kept planted/prog 4 cache

# A cache that others can write to is passed over.
chmod 777 cache
mkdir home
HOME=$PWD/home expect_kept shared/prog 3 home/.cache
chmod 755 cache

# Root may write anywhere, unless it gives that right up.
rm -r own/.prog.*
chmod 555 own
powerless=()
((EUID != 0)) || powerless=(setpriv --bounding-set=-dac_override --inh-caps=-dac_override)
expect_status 1 "${powerless[@]}" own/prog
chmod 755 own
expect_output '' find own -name '.*'
expect_output '' find . -name injected
