libgild_a_SOURCES += \
	src/relink/concurrent/head_start.c \
	src/relink/concurrent/head_start.h \
	src/relink/concurrent/pending.c \
	src/relink/concurrent/pending.h \
	src/relink/concurrent/ready_list.c \
	src/relink/concurrent/ready_list.h
