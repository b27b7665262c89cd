# Hundreds of functions call each other over many times a branch's reach. They share thunks, whatever the threads do.
use_made_up_target
python3 - >calls.cc <<'EOF'
COUNT = 300
print("#include <cstdio>")
for i in range(COUNT):
    print(f"long f{i}(int);")
print("long leaf(int n) { if (n < 0) throw n; return n; }")
for i in range(COUNT):
    callees = [f"f{(i * 7 + 151) % COUNT}(n - 1)", f"leaf(n + {i})"]
    print(f'long f{i}(int n) {{ asm("jmp 1f; .fill 900; 1:"); return n > 0 ? {" + ".join(callees)} : leaf(n); }}')
print(f"int main() {{ long sum = 0; {' '.join(f'sum += f{i}(9);' for i in range(COUNT))}")
print('try { f0(-1); } catch (int) { std::printf("%ld\\n", sum); } }')
EOF
$CXX -c -fPIC -ffunction-sections calls.cc
mkdir unmarked
$GNU_CXX calls.o -o unmarked/prog
expected=$(run unmarked/prog)
for options in "" -Wl,--gc-sections,--icf=all,--emit-relocs "-no-pie -Wl,-z,noseparate-code"; do
    $CXX calls.o $options -Wl,-Map,map,--threads=1 -o prog
    expect_output "$expected" run ./prog
    $CXX calls.o $options -Wl,--threads=4 -o again
    cmp prog again
done
# The code is about nine reaches long, and an island serves branches on both sides.
thunks=$($NM prog | grep -c ' t _Z4leafi\.thunk$')
expect_that "thunks >= 4 && thunks <= 6"
expect_equal "$(grep -c 'leaf(int) \[clone \.thunk\]$' map)" "$thunks"
expect_match '^ \.stub .* <linker>$' cat map

$CXX calls.o -Wl,-x -o prog
expect_no_match thunk $NM prog
