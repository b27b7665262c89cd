AC_INIT([gild], [0.1.0])
AC_CONFIG_SRCDIR([src/link.c])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_RANLIB
AM_PROG_AR
AC_PROG_LN_S
AM_CONDITIONAL([CROSS_COMPILING], [test "$cross_compiling" = yes])

AC_ARG_ENABLE([gold-names],
  [AS_HELP_STRING([--disable-gold-names], [do not install gold, ld.gold and TRIPLET-ld.gold in bindir])])
AM_CONDITIONAL([GOLD_NAMES], [test "$enable_gold_names" != no])

dnl REQUIRE_LIBRARY(HEADER, LIBRARY, FUNCTION, DEBIAN-PACKAGE)
AC_DEFUN([REQUIRE_LIBRARY], [
  AC_CHECK_HEADER([$1], [], [AC_MSG_ERROR([$1 is missing; on Debian, install $4])], [AC_INCLUDES_DEFAULT])
  m4_ifnblank([$2], [AC_SEARCH_LIBS([$3], [$2], [], [AC_MSG_ERROR([lib$2 is missing; on Debian, install $4])])])
])
REQUIRE_LIBRARY([pthread.h], [pthread], [pthread_create], [libc6-dev])
REQUIRE_LIBRARY([zlib.h], [z], [uncompress], [zlib1g-dev])
REQUIRE_LIBRARY([zstd.h], [zstd], [ZSTD_decompress], [libzstd-dev])
REQUIRE_LIBRARY([libiberty/demangle.h], [iberty], [cplus_demangle], [libiberty-dev])
REQUIRE_LIBRARY([nettle/sha1.h], [nettle], [nettle_sha1_init], [nettle-dev])
REQUIRE_LIBRARY([dlfcn.h], [dl], [dlopen], [libc6-dev])
REQUIRE_LIBRARY([plugin-api.h], [], [], [binutils-dev])
REQUIRE_LIBRARY([xxhash.h], [], [], [libxxhash-dev])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
