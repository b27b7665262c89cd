# An update writes the dependency file again, which Ninja deletes after each link.
gild_only
only_on x86_64
printing_main
value_object 1
expect_full_link '' main.o value.o -o prog -Wl,--dependency-file=prog.d
mv prog.d first.d
value_object 2
expect_update main.o value.o -o prog -Wl,--dependency-file=prog.d
cmp first.d prog.d
expect_match value.o cat prog.d
