libgild_a_SOURCES += \
	src/report/reports.c \
	src/report/reports.h \
	src/report/statistics.c \
	src/report/statistics.h
