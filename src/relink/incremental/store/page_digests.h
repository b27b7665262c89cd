/* The state has a digest of each page of the output. They show whether an image is still as the linker left
 * it when its times cannot. */
#pragma once

#include "base/scheduler.h"
#include "relink/incremental/store/pages.h"

/* It is zero for a page of zeros, so a hole needs no reading. */
uint64_t digest_of_page(const uint8_t *bytes);

/* Reads a whole file on the other threads, while the caller goes on. */
struct page_digesting {
    int descriptor;
    uint64_t size;
    uint64_t *digests; /* By page. NULL until it is started. */
    struct task_group tasks;
    atomic_bool has_failed;
};

void start_digesting(struct page_digesting *digesting, int descriptor, uint64_t size);

/* False if the file could not be read. */
bool finish_digesting(struct page_digesting *digesting);
