# A debug build of a Rust program that uses regex, serde_json and syn. rustc and cargo must be on PATH.
# Needs: librust-regex+default-dev librust-serde-json-dev librust-syn-dev
mkdir -p src .cargo
cat >.cargo/config.toml <<'END'
source.crates-io.replace-with = "debian"
source.debian.directory = "/usr/share/cargo/registry"
END
cat >Cargo.toml <<'END'
package = { name = "program", version = "1.0.0", edition = "2021" }
[dependencies]
regex = "1"
serde_json = "1"
syn = { version = "1", features = ["full", "extra-traits"] }
END
cat >src/main.rs <<'END'
fn main() {
    let tree = syn::parse_file("fn answer() -> u32 { 42 }").unwrap();
    let text = format!("{:?}", tree.clone());
    let found = regex::Regex::new(r"token: (\d+)").unwrap().captures(&text).unwrap();
    let value: serde_json::Value = serde_json::from_str(&format!("[{}]", &found[1])).unwrap();
    println!("{}", value[0]);
}
END
# A recent rustc asks for its own lld.
cat >driver <<END
#!/bin/sh
exec gcc "$CAPTURE" \$(printf '%s\n' "\$@" | grep -v -e ^-fuse-ld -e ^-B)
END
chmod +x driver
cargo rustc --quiet --offline -- -C linker="$PWD/driver" -C save-temps
echo 'test "$("$1")" = 42' >check
