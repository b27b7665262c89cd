libgild_a_SOURCES += \
	src/report/statistics.c \
	src/report/statistics.h
