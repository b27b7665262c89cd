# A script without a version name only chooses the exports, with all the forms of a glob.
cat >map <<'EOF'
# Comments come in two forms.
{
    global: api_*; item?; range_[a-c]; /* The rest is private. */
    local: *;
};
EOF
shared_library lib.so -Wl,-version-script,map <<<'int api_open, item1, item22, range_b, range_d, other;'
expect_output "api_open item1 range_b" exported_symbols lib.so
expect_no_match VERDEF $READELF -d lib.so
