/* What Linux offers on every host, but the headers of glibc 2.28 or musl do not name. */
#pragma once

#include <errno.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* An older kernel refuses these three, which only costs time. */
#ifndef MADV_POPULATE_READ
#define MADV_POPULATE_READ 22
#define MADV_POPULATE_WRITE 23
#endif

#ifndef SYS_close_range
#define SYS_close_range 436
#endif

/* The unit of st_blocks. */
#ifndef S_BLKSIZE
#define S_BLKSIZE 512
#endif

/* musl's ordinary mutex already spins before it sleeps. */
#ifndef PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP
#define PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP PTHREAD_MUTEX_INITIALIZER
#endif

/* Repeats a system call that a signal has interrupted. */
#ifndef TEMP_FAILURE_RETRY
#define TEMP_FAILURE_RETRY(call) \
    ({ \
        long call_result; \
        do \
            call_result = (call); \
        while (call_result == -1 && errno == EINTR); \
        call_result; \
    })
#endif
