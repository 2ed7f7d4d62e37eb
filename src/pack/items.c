#include "pack/items.h"

#include <string.h>

int items_find(const Items *items, const char *name)
{
    for (int item = 0; item < items->count; item++)
        if (strcmp(items->names[item], name) == 0)
            return item;
    return -1;
}

bool items_add(Items *items, const char *role)
{
    const char *colon = strchr(role, ':');
    char name[ITEM_NAME_SIZE] = "";
    if (colon && (colon == role || colon - role >= ITEM_NAME_SIZE))
        return false;
    memcpy(name, role, colon ? (size_t)(colon - role) : 0);
    items->count = int_max(items->count, 1);
    if (items_find(items, name) >= 0)
        return true;
    if (items->count == MAX_ITEMS)
        return false;
    memcpy(items->names[items->count++], name, sizeof name);
    return true;
}

Items pack_items(const amble_pack *pack)
{
    Items items = {.count = 1};
    for (int i = 0; i < pack->role_count; i++)
        items_add(&items, pack_text(pack, pack->roles[i].name));
    return items;
}
