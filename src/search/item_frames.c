// A plain clip is replaced as a whole if the item has its role. Capture has no roles, and arcs and diagonals
// stand in for a straight cycle, so those are replaced frame by frame, by what the frames do.
#include "search/item_frames.h"

#include "base/memory.h"

enum {
    GAIT_TAGS = TAG_IDLE | TAG_WALK | TAG_RUN | TAG_SPRINT | TAG_CROUCH,
    CHANGE_TAGS = TAG_START | TAG_STOP | TAG_PIVOT | TAG_TURN | TAG_SPIN | TAG_SHIFT | TAG_AIR | TAG_FALL |
                  TAG_LANDING | TAG_HEAVY | TAG_AFTER_TRAVERSAL,
    SECTORS = 8,         ///< Of the direction of travel.
    NO_SECTOR = SECTORS, ///< On the spot.
    MAX_MOVES = 512      ///< An item with more distinct moves leaves the rest of the capture to compete.
};

// Seconds ahead over which a frame's travel and turn are measured.
static const float STEADY_HORIZON = 0.2f;
static const float CHANGE_HORIZON = 0.8f;

static const float SLOWEST_TRAVEL = 0.15f; ///< m/s for a typical adult.
static const float LEAST_TURN = 30 * DEGREES;

/// What a frame does, roughly.
typedef struct Move {
    uint32_t tags;
    int16_t sector;
    int16_t turn; ///< 1 to the left and -1 to the right. It is 0 in steady motion, where steering turns.
} Move;

/// What a clip's roles make it to one item.
typedef enum ClipKind {
    CLIP_WITHOUT_ROLES,
    CLIP_REPLACED, ///< All of its roles are other items', or plain ones that this item has too.
    CLIP_KEPT,
    CLIP_OWN
} ClipKind;

typedef struct Sorter {
    const RigBinding *rig;
    uint8_t *kinds; ///< A ClipKind for each clip.
    uint8_t *frames;
    bool has_role[ROLE_KINDS][GAIT_COUNT][DIRECTION_COUNT];
    Move moves[MAX_MOVES]; ///< Those that the item's own frames make.
    int move_count;
} Sorter;

/// The role of a name, if motion matching plays it. The plain and the light landing count as one.
static Role searched_role(const char *name)
{
    Role role = role_parse(name);
    if (!role_exists(role) || !(ROLE_TABLE[role.kind].played_by & PLAYED_BY_MATCHING))
        return NO_ROLE;
    role.kind = role.kind == ROLE_LIGHT_LANDING ? ROLE_LANDING : role.kind;
    return role;
}

/// The role of an item's that takes the place of a plain one. The starter set's clips of flight are all
/// searched, so those give way to an item's rise or fall.
static Role replacing_role(const char *name)
{
    const RoleKind kind = role_parse(name).kind;
    if (kind == ROLE_APEX || kind == ROLE_FLAIL || kind == ROLE_APPROACH)
        return (Role){kind == ROLE_APEX ? ROLE_RISE : ROLE_FALL, GAIT_NONE, DIRECTION_NONE};
    return searched_role(name);
}

static void sort_clips(Sorter *sorter, const char *item)
{
    const amble_pack *pack = sorter->rig->pack;
    for (const ClipRole *entry = pack->roles; entry < pack->roles + pack->role_count; entry++) {
        const char *name = pack_text(pack, entry->name);
        const Role role = item[0] && role_is_of_item(name, item) ? searched_role(name) : NO_ROLE;
        if (role_exists(role)) {
            sorter->has_role[role.kind][role.gait][role.direction] = true;
            sorter->kinds[entry->clip] = CLIP_OWN;
        }
    }
    for (const ClipRole *entry = pack->roles; entry < pack->roles + pack->role_count; entry++) {
        const char *name = pack_text(pack, entry->name);
        const bool is_plain = !role_has_item(name);
        const Role role = is_plain && item[0] ? replacing_role(name) : NO_ROLE;
        const bool is_kept =
            is_plain && !(role_exists(role) && sorter->has_role[role.kind][role.gait][role.direction]);
        sorter->kinds[entry->clip] =
            (uint8_t)int_max(sorter->kinds[entry->clip], is_kept ? CLIP_KEPT : CLIP_REPLACED);
    }
}

static Move move_of(const Sorter *sorter, const Clip *clip, uint32_t frame, uint32_t tags)
{
    const bool is_steady = !(tags & CHANGE_TAGS);
    const float horizon = is_steady ? STEADY_HORIZON : CHANGE_HORIZON;
    const float time = (float)frame / clip->rate;
    const Root step = clip_root_step(sorter->rig->pack, clip, time, time + horizon);
    Move move = {tags & (GAIT_TAGS | CHANGE_TAGS), NO_SECTOR, 0};
    if (move.tags & TAG_CROUCH && !(move.tags & TAG_IDLE)) // A crouch has one gait.
        move.tags = (move.tags & ~(uint32_t)TAG_RUN) | TAG_WALK;
    const bool idles = is_steady && tags & TAG_IDLE;
    if (!idles &&
        vec3_length(vec3_flat(step.position)) > SLOWEST_TRAVEL * sorter->rig->metrics.size * horizon)
        move.sector =
            (int16_t)((int)(vec3_yaw(step.position) / (2 * PI) * SECTORS + SECTORS + 0.5f) % SECTORS);
    if (!is_steady && fabsf(step.yaw) > LEAST_TURN)
        move.turn = step.yaw > 0 ? 1 : -1;
    return move;
}

static bool has_move(const Sorter *sorter, Move move)
{
    for (const Move *own = sorter->moves; own < sorter->moves + sorter->move_count; own++)
        if (own->tags == move.tags && own->sector == move.sector && own->turn == move.turn)
            return true;
    return false;
}

static void add_move(Sorter *sorter, Move move)
{
    if (sorter->move_count < MAX_MOVES && !has_move(sorter, move))
        sorter->moves[sorter->move_count++] = move;
}

/// Orientation warping lets a cycle serve the sectors on either side of its own.
static void add_cycle_move(Sorter *sorter, Move move)
{
    for (int side = -1; side <= 1 && move.sector != NO_SECTOR; side++)
        add_move(sorter, (Move){move.tags, (int16_t)((move.sector + side + SECTORS) % SECTORS), 0});
    add_move(sorter, move);
}

/// Packs of release 1.0 block every frame of an item's clips.
static bool is_all_blocked(const amble_pack *pack, const Clip *clip)
{
    for (uint32_t i = 0; i < clip->spans.count; i++)
        if (!(pack->spans[clip->spans.first + i].tags & TAG_BLOCKED))
            return false;
    return true;
}

static void open_own_clip(Sorter *sorter, const Clip *clip)
{
    const amble_pack *pack = sorter->rig->pack;
    const bool reopens = is_all_blocked(pack, clip);
    for (uint32_t frame = 0; frame < clip->frame_count; frame++) {
        const uint32_t tags = clip_tags(pack, clip, (int)frame);
        const bool is_steady = !(tags & CHANGE_TAGS);
        if (reopens ? is_steady && !clip_loops(clip) : tags & TAG_BLOCKED)
            continue;
        sorter->frames[clip->first_root + frame] = FRAME_OWN;
        if (!is_steady)
            add_move(sorter, move_of(sorter, clip, frame, tags));
        else if (clip_loops(clip))
            add_cycle_move(sorter, move_of(sorter, clip, frame, tags));
    }
}

static void hide_replaced_frames(Sorter *sorter, const Clip *clip, ClipKind kind)
{
    const amble_pack *pack = sorter->rig->pack;
    uint8_t *frames = sorter->frames + clip->first_root;
    if (kind == CLIP_REPLACED) {
        memset(frames, FRAME_HIDDEN, clip->frame_count);
        return;
    }
    for (uint32_t s = 0; s < clip->spans.count && sorter->move_count > 0; s++) {
        const Span *span = &pack->spans[clip->spans.first + s];
        if (kind == CLIP_KEPT && span->tags & CHANGE_TAGS)
            continue;
        for (uint32_t frame = span->frames.first; frame < span->frames.first + span->frames.count; frame++)
            if (has_move(sorter, move_of(sorter, clip, frame, span->tags)))
                frames[frame] = FRAME_HIDDEN;
    }
}

const uint8_t *item_frames_find(const RigBinding *rig, const char *item, const amble_allocator *allocator,
                                amble_error *error)
{
    const amble_pack *pack = rig->pack;
    uint8_t *frames = memory_allocate(allocator, (size_t)pack->root_count, 1, error);
    uint8_t *kinds = frames ? memory_allocate(allocator, (size_t)pack->clip_count, 1, error) : NULL;
    if (!kinds)
        return NULL;
    Sorter sorter = {rig, kinds, .frames = frames};
    sort_clips(&sorter, item);
    for (int i = 0; i < pack->clip_count; i++)
        if (kinds[i] == CLIP_OWN)
            open_own_clip(&sorter, &pack->clips[i]);
    for (int i = 0; i < pack->clip_count; i++)
        if (kinds[i] != CLIP_OWN)
            hide_replaced_frames(&sorter, &pack->clips[i], kinds[i]);
    memory_release(allocator, kinds);
    return frames;
}
