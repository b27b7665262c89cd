/* Decides which of a list of new things continues which of a list of old ones: objects, archives or members.
 * Any pairing gives a correct link, because an object whose contents differ from its record's is relinked. A
 * good one only saves work. */
#pragma once

#include "relink/incremental/store/records.h"

struct pairing {
    uint32_t old_count;
    uint32_t new_count;
    uint32_t *partners; /* By new item: the old one, or NONE. */
    bool *is_taken;     /* By old item. */
};

/* Zero if the item has no such key. */
typedef uint64_t pairing_key(void *context, uint32_t index);

struct pairing start_pairing(uint32_t old_count, uint32_t new_count);

/* Of the items that are still single, the n-th new one with some key gets the n-th old one with that key. */
void pair_by_key(struct pairing *pairing, pairing_key *old_key, pairing_key *new_key, void *context);

/* A new item that is still single gets the old one that follows its predecessor's partner, if that is free.
 */
void pair_by_order(struct pairing *pairing);

/* Whether each item has kept its place. */
bool is_identity(const struct pairing *pairing);

/* Zero for NULL. */
uint64_t key_of_text(const char *text);
