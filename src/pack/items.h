/// Items: sets of clips whose roles start with a name and a colon, as in "rifle:run.cycle.forward".
#ifndef AMBLE_PACK_ITEMS_H
#define AMBLE_PACK_ITEMS_H

#include "pack/pack.h"

enum {
    MAX_ITEMS = 16,     ///< Including the plain set.
    ITEM_NAME_SIZE = 32 ///< Including the final zero.
};

/// The first is the plain set, whose name is empty.
typedef struct Items {
    int count;
    char names[MAX_ITEMS][ITEM_NAME_SIZE];
} Items;

/// Notes a role's item, if it has one. Returns false if there is no room for it or for its name.
bool items_add(Items *items, const char *role);

/// The pack's items, in order of their first role.
Items pack_items(const amble_pack *pack);

/// -1 if there is none with that name.
int items_find(const Items *items, const char *name);

#endif
