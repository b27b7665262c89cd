# Options of newer GNU ld that ask for what gild does anyway are accepted, and change no byte.
gild_only
bare_start
$LD --build-id start.o -o plain
for option in -z{nomark-plt,nomemory-seal,nounique-symbol,sectionheader} --max-cache-size=1000 --build-id=xx; do
    $LD --build-id $option start.o -o prog
    cmp plain prog
done
