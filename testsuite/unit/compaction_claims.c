#include "debug/compact/claims.h"

#include <criterion/criterion.h>

static bool never_precedes(const void *record, const void *other)
{
    (void)record;
    (void)other;
    return false;
}

/* The second number makes up for the first in one half, as two types among very many might by chance. */
Test(compaction, a_collision_in_64_bits_merges_nothing)
{
    struct digest one = digest_of_number(1);
    struct digest two = digest_of_number(2);
    uint64_t difference =
        ((one.low << 29 | one.low >> 35) - (two.low << 29 | two.low >> 35)) * 0x9e3779b97f4a7c15;
    one = extend_digest(one, 0);
    two = extend_digest(two, difference);
    cr_assert_eq(one.low, two.low);

    struct claims claims = create_claims(2);
    offer_claim(&claims, &one, never_precedes);
    cr_assert_null(find_claim(&claims, two));
    offer_claim(&claims, &two, never_precedes);
    cr_assert_eq(find_claim(&claims, one), &one);
    cr_assert_eq(find_claim(&claims, two), &two);
}
