/// The records that a pack file holds, exactly as they are stored: little-endian, with no padding and no
/// pointers. A `name` is an offset into the pack's strings.
#ifndef AMBLE_PACK_RECORDS_H
#define AMBLE_PACK_RECORDS_H

#include <stdint.h>

enum {
    MAX_CURVES = 64
};

/// A run of records in another section.
typedef struct Range {
    uint32_t first;
    uint32_t count;
} Range;

/// What a joint was in the character's file.
typedef struct JointSource {
    uint32_t name; ///< It may be empty, or the same as another's.
    int32_t node;  ///< Its index in a glTF's "nodes", or -1.
} JointSource;

enum {
    CLIP_LOOPS = 1 << 0, ///< Its last frame repeats its first.
    CLIP_MIRRORED = 1 << 1,
    CLIP_STARTER = 1 << 2, ///< From the starter set, not the user's.
    CLIP_WARPED = 1 << 3,  ///< One of the user's cycles, bent to another speed, direction or curve.
    CLIP_GENERATED = CLIP_STARTER | CLIP_WARPED,
};

/// Poses are stored relative to the root, whose own path is stored beside them.
typedef struct Clip {
    uint32_t name;
    uint32_t flags;
    uint32_t frame_count; ///< At least 2. The clip lasts (frame_count - 1) / rate.
    float rate;           ///< Frames a second.
    Range keys;           ///< Bytes of packed joint keys.
    uint32_t first_root;  ///< One Root for each frame.
    Range curves;
    Range markers;
    Range events;
    Range spans;
} Clip;

/// One animation curve of one clip. Its value is low + step * sample.
typedef struct Curve {
    uint32_t index; ///< Among the pack's curve names.
    Range samples;  ///< 16 bits for each frame, or none if it is constant.
    float low;
    float step;
} Curve;

/// The first curve names of every pack: 1 while that foot bears weight, in the order of Side.
enum {
    CURVE_CONTACT_LEFT,
    CURVE_CONTACT_RIGHT,
    BUILT_IN_CURVES
};

/// A sync marker or an event. A clip's are in order of time.
typedef struct Notify {
    uint32_t name;
    float time;
    float duration; ///< 0 for an instant.
} Notify;

/// Tags: what kind of motion a frame is. Packs store these bits, so they never change.
enum {
    TAG_IDLE = 1 << 0,
    TAG_WALK = 1 << 1,
    TAG_RUN = 1 << 2,
    TAG_CROUCH = 1 << 3,
    TAG_AIR = 1 << 4,     ///< A jump or a fall, with its wind-up and landing.
    TAG_FIDGET = 1 << 5,  ///< Not plain locomotion: gestures, stumbles, lying down.
    TAG_GLITCH = 1 << 6,  ///< A fault in the capture.
    TAG_BLOCKED = 1 << 7, ///< May be played through, but not jumped into.
    TAG_START = 1 << 8,   ///< From here to TAG_HEAVY are phases. With TAG_AIR, this is a jump's wind-up.
    TAG_STOP = 1 << 9,    ///< With TAG_LANDING, the recovery after the impact.
    TAG_PIVOT = 1 << 10,
    TAG_TURN = 1 << 11, ///< On the spot.
    TAG_SPIN = 1 << 12, ///< Turning round while travelling on.
    TAG_LANDING = 1 << 13,
    TAG_HEAVY = 1 << 14,  ///< With TAG_LANDING.
    TAG_SPARSE = 1 << 15, ///< Among the few frames that stand for all the rest in a sparse search.
    TAG_SPRINT = 1 << 16, ///< With TAG_RUN.
    TAG_FILLER = 1 << 17, ///< A generated cycle at a speed between those of the gaits.
    TAG_FALL = 1 << 18,   ///< With TAG_AIR: the loop that follows a jump.
    TAG_SHIFT = 1 << 19,  ///< A change of direction or speed that is too slight for a pivot or a stop.
    TAG_AFTER_TRAVERSAL = 1 << 20, ///< A traversal exit. Only a database that asks for this tag has it.
    TAG_COUNT = 21
};

/// Frames with the same tags. A clip's spans cover it, in order.
typedef struct Span {
    Range frames;
    uint32_t tags;
} Span;

/// Gives a clip a role of pack/role.h, such as "run.stop.left". Records with the same name are variants.
typedef struct ClipRole {
    uint32_t name;
    uint32_t clip;
} ClipRole;

/// A tuning value that replaces the default, in the setting's own unit.
typedef struct PackSetting {
    uint32_t name;
    float value;
} PackSetting;

#endif
