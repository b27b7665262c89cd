/* Dynamic string tokens in run paths, such as $ORIGIN. */
#pragma once

/* Replaces $TOKEN and ${TOKEN} in a run path, as the loader does. Returns `path` itself if it has neither. */
const char *replace_loader_token(const char *path, const char *token, const char *value);
