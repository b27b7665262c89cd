#pragma once

/* From the first call to the second, all that is allocated counts as the link's, and is then freed. */
void track_memory(void);
void release_memory(void);
