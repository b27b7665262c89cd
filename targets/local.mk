libgild_a_SOURCES += \
	targets/howto.h \
	targets/list.c \
	targets/rewrite.h \
	targets/target.h \
	targets/x86.c \
	targets/x86.h \
	targets/x86_64.c
