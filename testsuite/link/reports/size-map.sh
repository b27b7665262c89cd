# The page's data accounts for every byte of each section, and no name can break out of it.
gild_only
compile main.cc <<<'namespace big { char table[3000] = { 1 }; } int main() { return 0; }'
compile odd.s <<'END'
.data
"</script><!--<b>&": .zero 24
.size "</script><!--<b>&", 24
END
mv odd.o 'quo"te.o'
$CC main.o 'quo"te.o' -Wl,--size-map=page.html -o prog
expect_equal 2 "$(grep -c '</script' page.html)"
expect_no_match '<!--|(src|href)=' cat page.html
python3 - "$(($(section_size prog .data)))" "$(($(section_size prog .text)))" <<'END'
import json, sys
data = json.loads(open("page.html").read().split('application/json">')[1].split("</script>")[0])
pieces = {section["name"]: section["pieces"] for section in data["sections"]}
assert [sum(piece[1] for piece in pieces[name]) for name in (".data", ".text")] == [int(n) for n in sys.argv[1:]]
named = {piece[2]: (data["objects"][piece[0]][1], piece[1]) for piece in pieces[".data"] if len(piece) == 3}
assert named["big::table"] == ("main.o", 3000), named
assert [value for name, value in named.items() if name.startswith("</script><!--<b>&")] == [('quo"te.o', 24)], named
END
