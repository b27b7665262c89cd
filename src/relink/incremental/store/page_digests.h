/* The state has a digest of each page of the output. They show whether an image is still as the linker left
 * it when its times cannot. */
#pragma once

#include "base/scheduler.h"
#include "base/sort.h"
#include "output/write.h"
#include "relink/incremental/store/pages.h"

/* It is zero only for a page of zeros, so a hole needs no reading. */
uint64_t digest_of_page(const uint8_t *bytes);

/* A full link takes the digests while it writes the pages. */
struct written_pages {
    _Atomic uint64_t *digests;
    uint64_t file_size;
};

struct write_observer observe_pages(struct written_pages *pages, uint64_t file_size);

/* Reads back the few pages that were written in several parts. Returns all digests, or NULL if that fails. */
const uint64_t *complete_digests(const struct written_pages *pages, int descriptor);

/* The reading of a whole file. */
struct page_digesting {
    int descriptor;
    uint64_t *digests;          /* By page. NULL until it is started. */
    VECTOR(struct keyed) parts; /* The start and the end of each piece of work. Holes are left out. */
    atomic_size_t next_part;
    atomic_bool has_failed;
    VECTOR(pthread_t) helpers;
};

/* The helpers read while the caller goes on. They are not the pool's threads, whose mere presence slows a
 * small update by a third. */
void start_digesting(struct page_digesting *digesting, int descriptor, uint64_t size, unsigned helper_count);

/* Has the pool read what is left. False if the file could not be read. */
bool finish_digesting(struct page_digesting *digesting);
