/* Turns the references of an object's DIEs into edges, and finds the nodes that cannot leave their units. */
#pragma once

#include "debug/compact/graph.h"

/* Returns false if a reference leads to no DIE, or to one that does not suit it. */
bool connect_nodes(struct source_object *object, struct graph_reader *reader);
