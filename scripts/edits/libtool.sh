# The C++ project under Automake and libtool.
describe() {
    cat >Makefile.am <<END
noinst_LTLIBRARIES = libcore.la
libcore_la_SOURCES = $(echo model/*.cc)
lib_LTLIBRARIES = libplugin.la
libplugin_la_SOURCES = $(echo plugin/*.cc)
bin_PROGRAMS = tool
tool_SOURCES = $(echo app/*.cc)
tool_LDADD = libcore.la libplugin.la $BALLAST
END
}
build() { make; }
program() { ./tool; }
. "$LIB/cxx-project.sh"
printf '%s\n' 'AC_INIT(tool, 1)' 'AM_INIT_AUTOMAKE(foreign subdir-objects)' AC_PROG_CXX 'LT_INIT(disable-static)' \
    'AC_CONFIG_FILES(Makefile)' AC_OUTPUT >configure.ac
autoreconf -i >/dev/null 2>&1
./configure CXXFLAGS=-g CXX="g++ $LINK_FLAGS" >/dev/null
. "$LIB/cxx-edits.sh"
