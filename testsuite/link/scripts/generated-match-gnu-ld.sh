# Seeded, random scripts give the symbol addresses and the raw image that GNU ld gives. For a longer run, raise the
# count.
source "${TEST_SCRIPT%/*}/common.bash"
gild_only
mkdir unmarked
cd unmarked || exit
export CC AR NM OBJCOPY LD GNU_LD
on x86_64 && first=0 || first=$((100 * WORD_SIZE))
python3 "${TEST_SCRIPT%/*}/generate.py" "$first" 10
