# Each --build-id style gives an id of its own length or value, and the last option wins.
bare_start
id_with() {
    $LD "$@" start.o -o prog
    build_id prog
}
expect_match '^[0-9a-f]{40}$' id_with --build-id=sha1
expect_match '^[0-9a-f]{32}$' id_with --build-id=md5
expect_match '^[0-9a-f]{32}$' id_with --build-id=uuid
expect_no_match "$(id_with --build-id=uuid)" id_with --build-id=uuid
expect_output 01234567abcdef89 id_with --build-id=0x01234567abcdef89
expect_output "" id_with --build-id --build-id=none
expect_output "" id_with
