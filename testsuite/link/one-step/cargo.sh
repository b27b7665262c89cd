# Under --run, Cargo links with gild, although rustc asks gcc or clang for its own lld.
only_on x86_64
needs_build_tree
cargo --version || skip 'needs Cargo'
mkdir src
printf '%s\n' '[package]' 'name = "sample"' 'version = "0.1.0"' '[workspace]' >Cargo.toml
export CARGO_TARGET_DIR=$PWD/unmarked
for status in 7 8; do
    echo "fn main() { std::process::exit($status) }" >src/main.rs
    "$GILD" --run --incremental -- cargo build --offline
    expect_match gild $READELF -p .comment unmarked/debug/sample
    expect_status $status unmarked/debug/sample
    rm -r unmarked/debug/.fingerprint # Cargo would go by the time of the edit.
done
[[ -d unmarked/debug/deps/.gild ]] || fail "--incremental did not reach the link"

"$GILD" --run --build-id=0x1234 -- rustc -Clinker=clang src/main.rs -o by_clang
expect_equal 1234 "$(build_id by_clang)"
