/// What to bake, and whatever the user says in place of what the baker would work out. See docs/manifest.md.
#ifndef AMBLE_CORE_PIPELINE_MANIFEST_H
#define AMBLE_CORE_PIPELINE_MANIFEST_H

#include "core/analysis/root_motion.h"
#include "core/rig/holding.h"
#include "core/rig/import.h"
#include "core/starter/style.h"
#include "pack/search_plan.h"

enum {
    MANIFEST_VERSION = 2,
    NO_ANIMATION = -1
};

/// A yes-or-no fact that the user may give, or leave open for the baker to work out.
typedef enum ManifestAnswer {
    ANSWER_OPEN,
    ANSWER_NO,
    ANSWER_YES
} ManifestAnswer;

static inline ManifestAnswer answer_of(bool yes)
{
    return yes ? ANSWER_YES : ANSWER_NO;
}

/// Times in a manifest count from the start of the animation, wherever the clip is cut from it.
typedef struct Interval {
    float from;
    float to; ///< INFINITY for the end.
} Interval;

typedef struct TagEdit {
    Interval time;
    uint32_t tags; ///< They replace those of the frames from `from` up to but not at `to`. A game's own add
                   ///< to them.
} TagEdit;

typedef struct CurveKey {
    float time;
    float value;
} CurveKey;

typedef struct CurveEdit {
    const char *name;
    CurveKey *keys; ///< At least one, in order of time.
    int key_count;
} CurveEdit;

/// One clip to make from a source.
typedef struct ClipPlan {
    const char *location;       ///< Where the manifest has it, for messages; or NULL.
    const char *name;           ///< NULL for the animation's.
    const char *animation_name; ///< If NULL, `animation` is the index, or NO_ANIMATION for the only one.
    int animation;
    Interval time;
    ManifestAnswer loops;
    RootSource root;
    ManifestAnswer in_place;
    ManifestAnswer mirror;
    const char **roles; ///< NULL leaves them to analysis.
    int role_count;
    TagEdit *tags;
    int tag_count;
    TakeNotify *markers;
    int marker_count;
    TakeNotify *events;
    int event_count;
    CurveEdit *curves;
    int curve_count;
    TakeSection *sections;
    int section_count;
    TakeReference reference; ///< Its time counts from the start of the reference clip.
} ClipPlan;

typedef struct Source {
    const char *path; ///< A file or a folder.
    RigOptions rig;
    ClipPlan *clips;
    int clip_count;
    uint32_t game_tags;  ///< Those of all its frames.
    bool is_in_folder;   ///< The file was found in a folder, and is passed over if it has no animation.
    bool no_other_clips; ///< Otherwise each animation that no clip is cut from is taken whole.
} Source;

typedef struct NamedValue {
    const char *name;
    float value;
} NamedValue;

/// A bone mask. Each weight holds from its joint outward, as far as a joint that has its own.
typedef struct MaskPlan {
    const char *name;
    const char *location;
    NamedValue *weights; ///< By the name of a joint or of a VRM bone.
    int weight_count;
} MaskPlan;

typedef struct SocketPlan {
    const char *name;
    const char *location; ///< NULL for one of the starter set.
    const char *joint;    ///< A joint's name or a VRM bone's; NULL if it is on an overlay's object.
    const char *overlay;
    Vec3 position; ///< Metres, along that joint's or that object's axes.
    Vec3 angles;   ///< As for socket_rotation.
} SocketPlan;

/// `Manifest manifest = {0};` bakes the starter pack.
typedef struct Manifest {
    Source character; ///< It has no path if the sources are to give the skeleton.
    Source *sources;
    int source_count;
    NamedValue *settings;
    int setting_count;
    OverlayPlan *overlays;
    int overlay_count;
    MaskPlan *masks;
    int mask_count;
    SocketPlan *sockets;
    int socket_count;
    CurveEdit *response_curves; ///< A key's time is its x.
    int response_curve_count;
    const GameFact *facts;
    int fact_count;
    SearchPlan plan; ///< It has no choosers if the default is wanted.
    StarterStyle style;
    bool has_style; ///< The style was asked for, even if it is the default.
    bool body_only; ///< The pack gets no clips, and plays those of another.
    bool no_character_clips;
    bool no_starter_clips;
    bool no_mirror;
    bool no_mover_fit; ///< The mover keeps the controller's acceleration and turning, whatever the capture's.
} Manifest;

/// The words for the TAG_ bits, lowest first, for the axes, and for each RootSource after ROOT_OPEN. Each
/// list ends with NULL.
extern const char *const TAG_NAMES[];
extern const char *const AXIS_NAMES[];
extern const char *const ROOT_NAMES[];

/// The direction of one of AXIS_NAMES.
Vec3 axis_direction(int axis);

bool manifest_sets(const Manifest *manifest, const char *name);

/// The value that a manifest gives a setting, or else the fallback.
float manifest_setting(const Manifest *manifest, const char *name, float fallback);

/// Adds a setting, or replaces its value.
void manifest_set(Arena *arena, Manifest *manifest, const char *name, float value);

bool manifest_has_overlay(const Manifest *manifest, const char *name);

/// Refuses what belongs with the clips, and so would have no effect in a body.
bool manifest_suits_body(const Manifest *manifest, amble_error *error);

#endif
