/* Which links can be updated at all. These functions return what stands in the way, or NULL. */
#pragma once

#include "link.h"

const char *obstacle_in_options(const struct options *options);

/* Finds every obstacle, those in the options and the objects too. It is called once the synthetic sections
 * exist, before anything in the output depends on the answer. */
const char *obstacle_in_program(const struct program *program);

const char *obstacle_in_object(const struct program *program, const struct linked_object *object);

/* The part of obstacle_in_object that can be asked as soon as the object has been read. */
const char *obstacle_before_resolution(const struct options *options, const struct object *object);

/* Compilers make response files anew for each link, so the state watches their words and not the files. */
bool is_response_file(const char *path);
