#include "playground/edition.h"

#include "render/strip.h"
#include "scenario/held.h"

amble_archetype *partner_archetype_create(const amble_pack *pack, uint32_t controller, amble_error *error)
{
    return scenario_archetype_create(&(Scenario){.hz = DEFAULT_HZ}, pack, controller, error);
}

bool edition_open(Edition *edition, amble_pack *pack, const Scenario *scenario, uint32_t controller,
                  bool has_partner, amble_error *error)
{
    *edition = (Edition){.pack = pack,
                         .controller = controller,
                         .archetype = scenario_archetype_create(scenario, pack, controller, error)};
    if (edition->archetype && has_partner)
        edition->partner_archetype = partner_archetype_create(pack, controller, error);
    if (!edition->archetype || (has_partner && !edition->partner_archetype)) {
        edition_close(edition);
        return false;
    }
    const Mesh mesh = body_mesh(&edition->arena, pack);
    const Mesh equipped = mesh_with_every_prop(&edition->arena, &mesh, pack);
    edition->body = model_create(&edition->arena, &equipped);
    edition->height = standing_height(&pack->skeleton, &mesh);
    edition->layer_view = layer_view_create(&edition->arena, &mesh, pack);
    return true;
}

void edition_close(Edition *edition)
{
    amble_archetype_destroy(edition->archetype);
    amble_archetype_destroy(edition->partner_archetype);
    amble_pack_destroy(edition->pack);
    arena_free(&edition->arena);
    *edition = (Edition){0};
}
