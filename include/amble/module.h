/// A game's own modules: modifiers, actions and controllers that run inside a character's tick, and whose
/// state is in its snapshots, hashes and recordings. docs/modules.md is the guide.
///
/// Hooks run on whichever thread ticks the character, in the default floating-point mode. A hook must depend
/// only on what it is given, and change only its own state. For the same bits on every platform, compile it
/// without fast maths or fused multiply-adds, and use the functions at the end of this file in place of
/// libm's.
///
/// *Character space* has its origin at the capsule's bottom, and the world's axes.
#ifndef AMBLE_MODULE_H
#define AMBLE_MODULE_H

#include <amble/amble.h>
#include <amble/world.h>

/// An archetype whose modules pass one of these limits is not made.
enum {
    AMBLE_MAX_MODULES = 16,
    AMBLE_MAX_MODULE_SETTINGS = 32,   ///< For each module.
    AMBLE_MAX_MODULE_EVENTS = 32,     ///< Names, for each module.
    AMBLE_MAX_MODULE_GAMEPLAY = 256,  ///< Bytes, for each module.
    AMBLE_MAX_MODULE_COSMETIC = 24576 ///< Bytes, for all together.
};

/// A module makes at most this many calls of amble_module_play and amble_module_blend in a tick.
enum {
    AMBLE_MAX_MODULE_POSES = 16
};

// Describing a module

enum {
    AMBLE_MODULE_MODIFIER = 0, ///< Edits the pose, or sets IK goals.

    /// Takes the capsule and the pose for a while, and stops the montages. A ragdoll, a launch, a teleport or
    /// a montage on the whole body ends it. It is tied to the world, so the capsule may overlap what it
    /// climbs.
    AMBLE_MODULE_ACTION = 1,

    /// Takes the capsule and the pose from the archetype's controller. Montages play over it, though their
    /// root motion is not used, and any action may interrupt it.
    AMBLE_MODULE_CONTROLLER = 2
};

/// A tuning value for amble_archetype_set.
typedef struct amble_module_setting {
    const char *name; ///< Such as "ladder.speed". No other setting may have it.
    float initial;
    float low;
    float high;
    const char *unit; ///< May be NULL. Hooks get a unit that starts with "deg" in radians.
    const char *help; ///< May be NULL.
} amble_module_setting;

/// One module's memory, for one character. State is zero at first and aligned to 8 bytes, and must hold no
/// pointers or padding.
typedef struct amble_module_data {
    uint32_t size;
    uint32_t is_active;    ///< 1 while this action or controller has the character.
    const float *settings; ///< In the order of the module's table.
    const void *setup;     ///< What `create` made. All of an archetype's characters share it.
    void *gameplay; ///< What decides where the capsule goes. Only `begin`, `move` and `teleport` write it.
    void *cosmetic; ///< What only the pose depends on.
} amble_module_data;

/// One call of a hook, through which it reaches the character. It lasts until the hook returns.
typedef struct amble_module_call amble_module_call;

typedef void amble_module_hook(const amble_module_data *self, amble_module_call *call);

/// The character has been moved and turned at once.
typedef struct amble_module_teleport {
    double from[3];
    double to[3];
    float turn; ///< The change of yaw.
} amble_module_teleport;

/// List it in amble_archetype_desc, which copies it. Its strings must outlive the archetype. A modifier needs
/// only a name; an action or a controller also needs `mode`, `begin`, `move` and `animate`.
struct amble_module {
    uint32_t size;
    uint32_t kind;       ///< An AMBLE_MODULE_ value.
    const char *name;    ///< No other module may have it.
    const void *user;    ///< For `create`.
    uint32_t version;    ///< Raise it when the state or its use changes. Saved games then need `upgrade`.
    uint32_t mode;       ///< amble_motion.mode while it has the character: AMBLE_MODE_GAME or above.
    float blend_time;    ///< Seconds over which it takes the pose, and hands it back, up to 2. 0 is 0.25.
    uint32_t setup_size; ///< This and the next two are in bytes.
    uint32_t gameplay_size;
    uint32_t cosmetic_size;
    uint32_t setting_count;
    uint32_t event_count;
    const amble_module_setting *settings;
    const char *const *events; ///< The names of the events that it gives.

    /// Fills a zeroed setup, once for each archetype. To fail, write the error and return false.
    bool (*create)(void *setup, const void *user, amble_module_call *call, amble_error *error);

    // The move pass, for an action or a controller. It runs at every LOD, and must not read cosmetic state.

    /// Runs before each move in which the module may take the character. Returns true to take it.
    bool (*begin)(const amble_module_data *self, amble_module_call *call);

    /// Runs in each move while it has the character, the one in which it began included. It calls
    /// amble_module_place or amble_module_slide, or else the capsule stays. Returns false to hand the
    /// character back; if it has not moved the capsule then, the mover does.
    bool (*move)(const amble_module_data *self, amble_module_call *call);

    // The animate pass, which has no bones. For a far character, one may cover several moves.

    /// Returns the base pose, from amble_module_play or amble_module_blend, while it has the character.
    int32_t (*animate)(const amble_module_data *self, amble_module_call *call);

    amble_module_hook *update; ///< Clips have advanced.

    // The evaluate pass, which a server skips. Each hook runs after the built-in modules' of its phase.

    amble_module_hook *set_goals; ///< Says where wrists and ankles go.

    /// Reads the solved pose, and edits joints that IK leaves alone. The pack's constraints come after it,
    /// and in a pack with spring bones before it as well.
    amble_module_hook *after_ik;

    // Between passes.

    /// Takes along whatever is kept in world positions or directions.
    void (*teleport)(const amble_module_data *self, const amble_module_teleport *teleport);

    /// Forgets the last pose, because poses have been skipped or physics makes them. `after_ik` runs on a
    /// ragdoll too, so physics does not reset a module that has no `set_goals`.
    void (*reset)(const amble_module_data *self);

    /// Whether the state in a snapshot or a recording is sound. Check whatever the hooks index their own
    /// arrays by, or convert to integers. Without this hook any bytes pass: Amble checks all that a module
    /// hands it.
    bool (*validate)(const amble_module_data *self);

    /// Fills the zeroed gameplay state from what another `version` left in a saved game or a recording. The
    /// old bytes are untrusted and aligned to 8, and `validate` runs afterward. If this is NULL or returns
    /// false, the module starts afresh and is reported as lost.
    bool (*upgrade)(const amble_module_data *self, uint32_t old_version, const void *old, uint32_t old_size);
};

// The game's side. Call these between ticks.

/// Finds a module's memory. The game talks to the module by reading and writing its state, and a recorder
/// keeps what was written. Returns false if the archetype has no module with that name.
AMBLE_API bool amble_character_module(const amble_archetype *archetype, amble_character *character,
                                      const char *name, amble_module_data *data);

/// A call below that is given a bad value, or is made from the wrong hook, does nothing and gives zeros. This
/// returns false, and names the module and the latest cause, if that has ever happened to the character.
AMBLE_API bool amble_character_check_modules(const amble_archetype *archetype,
                                             const amble_character *character, amble_error *error);

// For any hook

AMBLE_API const amble_pack *amble_module_pack(const amble_module_call *call);

/// Where a clip's root is at a time, from where it starts. A loop goes on lap after lap.
AMBLE_API void amble_module_clip_root(amble_module_call *call, int32_t clip, float time, float position[3]);

// For `create`

/// Zeroed memory that the archetype frees. Returns NULL, and fills the error, if there is none.
AMBLE_API void *amble_module_allocate(amble_module_call *call, size_t bytes, amble_error *error);

/// Where a joint is in a clip, relative to the clip's root at that time.
AMBLE_API void amble_module_clip_joint(amble_module_call *call, int32_t clip, float time, int32_t joint,
                                       amble_transform *transform);

// For any hook of a tick

/// Seconds, from 0 to 1.
AMBLE_API float amble_module_dt(amble_module_call *call);

/// This tick's move, view, gait and buttons, with bad values replaced. The other fields are 0.
AMBLE_API void amble_module_input(amble_module_call *call, amble_input *input);

/// What amble_character_set_speed_scale last gave: 1 unless the game has slowed or hastened this character.
AMBLE_API float amble_module_speed_scale(amble_module_call *call);

/// The capsule as it is now. Its mode is AMBLE_MODE_GROUND or AMBLE_MODE_AIR, whoever has it.
AMBLE_API void amble_module_motion(amble_module_call *call, amble_motion *motion);
AMBLE_API void amble_module_capsule(amble_module_call *call, amble_capsule *capsule);

/// The queries of amble_collision, which a recorder answers again in a replay. `travel` is the whole way, in
/// metres. They write the hit, which may be NULL, only when they return true.
AMBLE_API bool amble_module_ray(amble_module_call *call, const double origin[3], const float travel[3],
                                amble_hit *hit);
AMBLE_API bool amble_module_sweep(amble_module_call *call, const amble_capsule *capsule,
                                  const float travel[3], amble_hit *hit);

/// Gives an AMBLE_EVENT_MODULE, by an index into the module's `events`. One from the move pass comes once,
/// when the character is next animated.
AMBLE_API void amble_module_event(amble_module_call *call, uint32_t index);

/// Draws a line in character space, if AMBLE_VIEW_MODULES is on. The colour is 0xRRGGBB.
AMBLE_API void amble_module_line(amble_module_call *call, const float from[3], const float to[3],
                                 uint32_t color);

// For `begin` and `move`

/// Whether the jump button has just gone down. That press then makes no jump.
AMBLE_API bool amble_module_take_jump(amble_module_call *call);

/// Eases off the stick for this tick's move, by a fraction from 0 to 1, whoever then makes that move.
AMBLE_API void amble_module_scale_stick(amble_module_call *call, float fraction);

// For `move`

/// Puts the capsule somewhere, through whatever is in the way, as amble_follow does. Foot placement works
/// while the mode is AMBLE_MODE_GROUND.
AMBLE_API void amble_module_place(amble_module_call *call, const amble_motion *motion);

/// Moves the capsule for this tick at a velocity in m/s, with no gravity, sliding along what it meets. It is
/// left in the air, with that yaw, and with the velocity that the surfaces have left it.
AMBLE_API void amble_module_slide(amble_module_call *call, const float velocity[3], float yaw);

// For `animate`. A pose is a number that lasts for that hook, and 0 is the rest pose.

/// A clip at the time `to`, with the notifies since `from`. A loop's times may lie in any lap.
AMBLE_API int32_t amble_module_play(amble_module_call *call, int32_t clip, float from, float to);

/// `from` at an alpha of 0, and `to` at 1.
AMBLE_API int32_t amble_module_blend(amble_module_call *call, int32_t from, int32_t to, float alpha);

// For the evaluate pass. All is in character space.

/// A joint's transform, as the pose is so far.
AMBLE_API void amble_module_joint(amble_module_call *call, int32_t joint, amble_transform *transform);

/// Turns a joint about itself, by a rotation (x, y, z, w) that is added to its own. Its descendants follow.
AMBLE_API void amble_module_rotate_joint(amble_module_call *call, int32_t joint, const float rotation[4]);

// For `set_goals`

enum {
    AMBLE_LIMB_LEFT_LEG = 0,
    AMBLE_LIMB_RIGHT_LEG = 1,
    AMBLE_LIMB_LEFT_ARM = 2,
    AMBLE_LIMB_RIGHT_ARM = 3
};

/// Where an AMBLE_LIMB_'s ankle or wrist is to go: an earlier module's goal, or else where it is.
AMBLE_API void amble_module_goal(amble_module_call *call, uint32_t limb, float position[3]);

/// The limb falls short of a goal that is out of reach. The foot or the hand keeps its rotation.
AMBLE_API void amble_module_set_goal(amble_module_call *call, uint32_t limb, const float position[3]);

// Mathematics that gives the same bits on every platform, to within about 1e-6 of the true value. Of libm's,
// sqrtf, fabsf, floorf and copysignf do too.

AMBLE_API float amble_sine(float angle);
AMBLE_API float amble_cosine(float angle);
AMBLE_API float amble_arc_tangent(float y, float x); ///< From -pi to pi, as atan2f.
AMBLE_API float amble_exponential(float x);          ///< 0 below -87, and level above 88.

#endif
