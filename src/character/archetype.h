/// A pack, a controller and all of the settings.
#ifndef AMBLE_CHARACTER_ARCHETYPE_H
#define AMBLE_CHARACTER_ARCHETYPE_H

#include "body/ragdoll/ragdoll.h"
#include "controllers/distance/distance.h"
#include "controllers/layered/layered.h"
#include "controllers/matching/matching.h"

typedef struct Settings {
    MoverSettings mover;
    RootSettings root;
    FeetSettings feet;
    StrideSettings stride;
    LeanSettings lean;
    AimSettings aim;
    RagdollSettings ragdoll;
    OverlaySettings overlay;
    MatchingSettings matching;
    LayeredSettings layered;
    DistanceSettings distance;
} Settings;

struct amble_archetype {
    Puppet puppet;
    RagdollSetup ragdoll;
    Settings settings;
    const Controller *controller;
    const void *controller_settings;
    void *setup;
    amble_allocator allocator;
};

void settings_reset_all(Settings *settings);

/// Every character has this much room, so that it can change its controller.
size_t largest_controller_state(void);

#endif
