// The host's own code, under its own warnings. It has names that Amble uses in private.
#include <amble/amble.h>
#include <amble/world.h>

extern int mover_step, graph_begin;

int mover_step = 1;
int graph_begin = 2;
