#include "core/pipeline/missing_clips.h"

#include "base/memory.h"
#include "controllers/clip_set.h"
#include "controllers/distance_curve.h"
#include "core/support/log.h"
#include "core/support/text.h"
#include "mover/drive.h"
#include "mover/mover.h"
#include "pack/items.h"

/// Metres by which a stop clip may be shorter than the capsule's stop. Foot locking hides a smaller
/// difference.
static const float LEAST_SHORTFALL = 0.05f;

static bool has(FootClips choice)
{
    return choice.clips[0] != NO_CLIP;
}

static void report_missing(Arena *arena, const amble_pack *pack, Log log)
{
    ClipSet set;
    const RigBinding binding = rig_bind(pack, pose_kernels(simd_best_level()));
    clip_set_find(&set, &binding, "", 0);
    const GaitClips *run = &set.gaits[MOVE_RUN];
    const StanceClips *standing = &set.stances[false];
    const int forward = run->cycles[CARDINAL_FORWARD].clip;
    const struct {
        bool present;
        const char *what;
    } needs[] = {
        {standing->idle != NO_CLIP, "an idle"},
        {forward != NO_CLIP, "a forward cycle"},
        {run->cycles[CARDINAL_BACKWARD].clip != forward, "a backward cycle"},
        {run->cycles[CARDINAL_LEFT].clip != forward && run->cycles[CARDINAL_RIGHT].clip != forward,
         "sideways cycles"},
        {has(run->starts[CARDINAL_FORWARD]), "starts"},
        {has(run->stops[CARDINAL_FORWARD]), "stops"},
        {has(run->pivots[CARDINAL_FORWARD]) || has(run->corners[SIDE_LEFT][TURN_STEPS - 1]), "pivots"},
        {standing->turns[SIDE_LEFT] != NO_CLIP, "turns on the spot"},
        {set.stances[true].idle != standing->idle, "crouching"},
        {set.fall != standing->idle, "a fall"},
        {has(set.standing_jump) && has(run->jump), "jumps"},
        {set.recovery != NO_CLIP, "a landing"},
    };
    const char *missing = "";
    for (int i = 0; i < COUNT_OF(needs); i++)
        if (!needs[i].present)
            missing = text_listed(arena, missing, needs[i].what);
    if (missing[0])
        log_note(log, "Distance: the controller will do without %s", missing);
}

static MoverSettings mover_settings_of(const amble_pack *pack)
{
    MoverSettings settings;
    settings_reset(mover_setting_table, &settings);
    for (int i = 0; i < pack->setting_count; i++) {
        const Setting *setting = setting_find(mover_setting_table, pack_text(pack, pack->settings[i].name));
        if (setting)
            setting_write(setting, &settings, pack->settings[i].value, NULL);
    }
    return settings;
}

static void report_short_stop(Arena *arena, const amble_pack *pack, int index, float needed, bool *told,
                              Log log)
{
    if (index == NO_CLIP || told[index] || pack->clips[index].flags & (CLIP_STARTER | CLIP_MIRRORED))
        return;
    const Clip *clip = &pack->clips[index];
    const DistanceCurve curve =
        curve_measure(clip, pack->roots + clip->first_root, ARENA_ARRAY(arena, float, clip->frame_count));
    const float length = curve_travel(&curve, curve.stop_time);
    told[index] = length < needed - LEAST_SHORTFALL;
    if (told[index])
        log_note(log,
                 "Distance: the stop \"%s\" covers %.2f m but the capsule needs %.2f m, so it will "
                 "stretch or slide; "
                 "start the clip earlier or raise mover.braking",
                 pack_text(pack, clip->name), length, needed);
}

void missing_clips_report(Arena *arena, const amble_pack *pack, Log log)
{
    report_missing(arena, pack, log);
    const MoverSettings mover = mover_settings_of(pack);
    const uint32_t gaits[MOVE_GAITS] = {AMBLE_GAIT_WALK, AMBLE_GAIT_RUN, AMBLE_GAIT_SPRINT, AMBLE_GAIT_WALK};
    const RigBinding binding = rig_bind(pack, pose_kernels(simd_best_level()));
    const Items items = pack_items(pack);
    bool *told = ARENA_ARRAY(arena, bool, pack->clip_count);
    for (int item = 0; item < items.count; item++) {
        ClipSet set;
        clip_set_find(&set, &binding, items.names[item], 0);
        for (MoveGait gait = 0; gait < MOVE_GAITS; gait++) {
            const float needed =
                mover_stop_distance(&mover, mover_top_speed(&mover, gaits[gait], gait == MOVE_CROUCH));
            for (Cardinal way = 0; way < CARDINAL_COUNT; way++)
                for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
                    report_short_stop(arena, pack, set.gaits[gait].stops[way].clips[side], needed, told, log);
        }
    }
}
