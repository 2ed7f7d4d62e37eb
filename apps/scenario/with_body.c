#include "scenario/with_body.h"

#include "base/error.h"
#include "pack/pack.h"

static amble_pack *join_file(amble_pack *clips, const char *name, const char *body_path, amble_error *error)
{
    amble_pack *body = amble_pack_load(body_path, NULL, error);
    amble_pack *joined = body ? amble_pack_join(clips, body, NULL, error) : NULL;
    if (joined) {
        joined->owned[0] = clips;
        joined->owned[1] = body;
    } else if (body) {
        error_prefix(error, "%s, with the clips of %s", body_path, name);
        amble_pack_destroy(body);
    }
    return joined;
}

amble_pack *pack_with_body(amble_pack *pack, const char *name, const char *body_path, amble_error *error)
{
    if (!pack || (!body_path && !pack_is_body(pack)))
        return pack;
    amble_pack *joined = NULL;
    if (pack_is_body(pack))
        error_write(error,
                    "%s: is a body, with no clips; give it with --body, and a pack of clips with --pack",
                    name);
    else
        joined = join_file(pack, name, body_path, error);
    if (!joined)
        amble_pack_destroy(pack);
    return joined;
}
