# When an archive is rebuilt in another form, its new member is linked, wherever the old one lay.
gild_only
printing_main
number=0
for form in nested regular thin nested other regular nested thin regular; do
    value_object $((++number))
    rm -f all.a
    case $form in
    regular) $AR rcs all.a value.o ;;
    thin) $AR rcsT all.a value.o ;;
    *) $AR rcs inner$number.a value.o && $AR rcsT all.a inner$number.a ;;
    esac
    $CC main.o all.a -o prog -Wl,--incremental
    expect_output $number run ./prog
done
