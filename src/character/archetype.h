/// A pack, a controller and all of the settings.
#ifndef AMBLE_CHARACTER_ARCHETYPE_H
#define AMBLE_CHARACTER_ARCHETYPE_H

#include "body/ragdoll/ragdoll.h"
#include "controllers/distance/distance.h"
#include "controllers/layered/layered.h"
#include "controllers/matching/matching.h"
#include "pose/skeleton_lod.h"

enum {
    CONTROLLER_COUNT = AMBLE_CONTROLLER_DISTANCE + 1
};

/// Plain bytes, which recordings hold. All that can change in an archetype belongs here.
typedef struct Settings {
    MoverSettings mover;
    RootSettings root;
    FeetSettings feet;
    StrideSettings stride;
    LeanSettings lean;
    AimSettings aim;
    RagdollSettings ragdoll;
    OverlaySettings overlay;
    TraversalSettings traversal;
    RollSettings roll;
    MatchingSettings matching;
    LayeredSettings layered;
    DistanceSettings distance;
    TraversalRules rules;
} Settings;

struct amble_archetype {
    RigBinding rig;
    SkeletonLod skeleton_lod;
    RagdollSetup ragdoll;
    Settings settings;
    TraversalClips moves;
    const Controller *controller;
    uint32_t controller_number; ///< An AMBLE_CONTROLLER_ value.
    const void *controller_settings;
    void *setup;
    amble_allocator allocator;
};

void settings_reset_all(Settings *settings);

/// For settings that have come from a file.
bool settings_check_all(const Settings *settings, const TraversalClips *moves, amble_error *error);

/// The controller must be an AMBLE_CONTROLLER_ value.
const Preset *controller_presets(uint32_t controller);

/// Every character has this much room, so that it can change its controller.
size_t largest_controller_state(void);

#endif
