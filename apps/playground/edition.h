/// A pack, with all that is slow to make from it, ready for the playground's characters to be handed to it.
#ifndef AMBLE_PLAYGROUND_EDITION_H
#define AMBLE_PLAYGROUND_EDITION_H

#include "playground/layer_view.h"

/// All zero is empty.
typedef struct Edition {
    Arena arena;
    amble_pack *pack;
    uint32_t controller;
    amble_archetype *archetype;
    amble_archetype *partner_archetype; ///< NULL unless it was asked for.
    Model body;
    float height; ///< Metres.
    LayerView layer_view;
} Edition;

/// With none of the scenario's modules or settings.
amble_archetype *partner_archetype_create(const amble_pack *pack, uint32_t controller, amble_error *error);

/// It takes over the pack, and touches nothing that is playing, so any thread may call it. After a failure
/// the edition is empty.
bool edition_open(Edition *edition, amble_pack *pack, const Scenario *scenario, uint32_t controller,
                  bool has_partner, amble_error *error);

/// Frees whatever has not been taken from it.
void edition_close(Edition *edition);

#endif
