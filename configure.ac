AC_INIT([gild], [0.1.0])
AC_CONFIG_SRCDIR([src/link.c])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_RANLIB
AC_CHECK_TOOL([STRIP], [strip])
AM_PROG_AR
AC_PROG_LN_S
AM_CONDITIONAL([CROSS_COMPILING], [test "$cross_compiling" = yes])

AC_ARG_ENABLE([gold-names],
  [AS_HELP_STRING([--disable-gold-names], [do not install gold, ld.gold, dwp, TRIPLET-ld.gold and TRIPLET-dwp in bindir])])
AM_CONDITIONAL([GOLD_NAMES], [test "$enable_gold_names" != no])

m4_ifndef([PKG_CHECK_MODULES], [m4_fatal([pkg-config's macros are missing; install pkg-config])])
dnl xxHash is used as a header alone.
PKG_CHECK_MODULES([XXHASH], [libxxhash >= 0.8.0])
PKG_CHECK_MODULES([COMPRESSION], [libdeflate zlib libzstd])
LIBS="$COMPRESSION_LIBS $LIBS"
PKG_CHECK_MODULES([CRITERION], [criterion], [], [AC_MSG_WARN([Criterion is missing, so 'make check' will fail])])

dnl These have no files for pkg-config.
AC_SEARCH_LIBS([pthread_create], [pthread])
AC_SEARCH_LIBS([dlopen], [dl])
AC_SEARCH_LIBS([cplus_demangle], [iberty], [],
  [AC_MSG_ERROR([libiberty is missing; install libiberty-dev or binutils-devel])])
AC_CHECK_HEADER([plugin-api.h], [],
  [AC_MSG_ERROR([plugin-api.h is missing; install binutils-dev or binutils-devel])], [AC_INCLUDES_DEFAULT])

dnl The sources name libiberty's headers as Debian does. Fedora has them one folder up, so there the build
dnl tree gets headers that lead to them.
AC_CHECK_HEADER([libiberty/demangle.h], [], [
  AC_CHECK_HEADER([demangle.h], [],
    [AC_MSG_ERROR([demangle.h is missing; install libiberty-dev or binutils-devel])], [AC_INCLUDES_DEFAULT])
  AS_MKDIR_P([forwarding/libiberty])
  for header in demangle.h libiberty.h; do
    AS_ECHO(["@%:@include <$header>"]) >forwarding/libiberty/$header
  done
  AC_SUBST([LIBIBERTY_CFLAGS], [-Iforwarding])
], [AC_INCLUDES_DEFAULT])

AS_CASE([" $CC $CFLAGS $LDFLAGS "], [*" -static "* | *" -static-pie "*],
  [AC_MSG_NOTICE([a static gild cannot load plugins, so it will not do link-time optimization])])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
