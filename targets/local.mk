libgild_a_SOURCES += \
	targets/fields.c \
	targets/fields.h \
	targets/howto.h \
	targets/i386.c \
	targets/known_section.h \
	targets/list.c \
	targets/rewrite.h \
	targets/sparc.c \
	targets/sparc.h \
	targets/sparc_needs.c \
	targets/sparc_needs.h \
	targets/sparc_plt.c \
	targets/sparc_plt.h \
	targets/sparc_rewrite.c \
	targets/sparc_rewrite.h \
	targets/sparc_system_calls.c \
	targets/system_calls.h \
	targets/target.h \
	targets/x86.c \
	targets/x86.h \
	targets/x86_64.c \
	targets/x86_frames.c \
	targets/x86_frames.h \
	targets/x86_system_calls.c
