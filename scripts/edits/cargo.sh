# A Rust workspace of a program and a library crate, and edits to it.
mkdir -p tool/src model/src
printf '[workspace]\nmembers = ["tool", "model"]\nresolver = "2"\n' >Cargo.toml
manifest() { printf '[package]\nname = "%s"\nversion = "0.1.0"\nedition = "2021"\n[dependencies]\n%s\n' "$@"; }
manifest model '' >model/Cargo.toml
manifest tool 'model = { path = "../model" }' >tool/Cargo.toml
echo "fn main() { for word in \"$BALLAST -lstdc++ -lm -lc\".split(' ') { println!(\"cargo:rustc-link-arg={word}\"); }
  println!(\"cargo:rerun-if-changed=build.rs\"); }" >tool/build.rs
echo 'pub fn name() -> String { "model".into() }' >model/src/lib.rs
read -ra targets <<<"$(llvm-config-19 --targets-built)"
cat >tool/src/main.rs <<END
mod report;
extern "C" { $(printf 'fn LLVMInitialize%sTargetInfo(); ' "${targets[@]}") $(printf 'fn LLVMInitialize%sTarget(); ' "${targets[@]}") }
fn main() {
    unsafe { $(printf 'LLVMInitialize%sTargetInfo(); ' "${targets[@]}") $(printf 'LLVMInitialize%sTarget(); ' "${targets[@]}") }
    println!("{} {}", model::name(), report::report());
}
END
# report EXPRESSION [ITEMS]: rewrites tool/src/report.rs.
report() { printf '%s\npub fn report() -> String { %s }\n' "${2:-}" "$1" >tool/src/report.rs; }
report '"a".into()'
read -ra flags <<<"$LINK_FLAGS"
if ((${#flags[@]} > 0)); then
    RUSTFLAGS="-Clinker-features=-lld $(printf -- '-Clink-arg=%s ' "${flags[@]}")"
    export RUSTFLAGS
fi
build() { cargo build --offline; }
program() { target/debug/tool; }

edit "first link" "model a"
report '"b".into()'
edit "change a function's body" "model b"
report 'twice("c")' 'fn twice(s: &str) -> String { s.repeat(2) }'
edit "add a function" "model cc"
report 'std::collections::HashMap::from([(1, "map")])[&1].into()'
edit "use a new generic" "model map"
report 'std::path::Path::new("/").exists().to_string()'
edit "first use of the file system" "model true"
mkdir tool/src/report && echo 'pub fn extra() -> String { "extra".into() }' >tool/src/report/extra.rs
report 'extra::extra()' 'mod extra;'
edit "add a module" "model extra"
sed -i 's/"model"/"model2"/' model/src/lib.rs
edit "edit the library crate" "model2 extra"
report 'CALLS.get().to_string()' 'thread_local! { static CALLS: std::cell::Cell<i32> = 7.into(); }'
edit "add a thread-local variable" "model2 7"
report '"d".into()'
edit "remove code" "model2 d"
