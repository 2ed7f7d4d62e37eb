#include "playground/throng.h"

#include "bench.h"

#include <SDL.h>

enum {
    CARD_WIDTH = 250
};

// Metres.
static const float SPACING = 1.6f;
static const float DROP = 3;
static const float MEDIUM_FROM = 10;
static const float FAR_FROM = 20;
static const float SIGHT_MARGIN = 3; ///< Room for a body and its shadow.

static const float SIGHT_SLOPE = 1.2f; ///< To the side, for each metre ahead: enough for a wide window.
static const float TIMING_SMOOTHING = 0.1f;

bool throng_open(Throng *throng, const Simulation *simulation, int count, amble_error *error)
{
    *throng = (Throng){
        .crowd = {.pack = simulation->pack,
                  .archetype = simulation->archetype,
                  .collision = simulation->context.collision,
                  .center = point_sub(simulation->now.position, (Point){0, -DROP, 0}),
                  .radius = SPACING * sqrtf((float)count),
                  .wants_models = true},
        .crew = crew_create(int_clamp(SDL_GetCPUCount(), 1, CREW_LIMIT), error),
    };
    throng->levels = ARENA_ARRAY(&throng->crowd.arena, uint8_t, count);
    return throng->crew && crowd_open(&throng->crowd, count, error);
}

void throng_close(Throng *throng)
{
    crowd_close(&throng->crowd);
    crew_destroy(throng->crew);
    *throng = (Throng){0};
}

static BodySnapshot snapshot_of(const Crowd *crowd, int number)
{
    amble_motion motion = {.size = sizeof motion};
    amble_held held = {.size = sizeof held};
    amble_character_motion(crowd->characters[number], &motion);
    amble_character_held(crowd->characters[number], &held);
    return (BodySnapshot){crowd->time,  point_load(motion.position),
                          motion.yaw,   crowd->poses[number].model,
                          held.overlay, held.presence};
}

static uint8_t level_at(const Lens *lens, Vec3 place)
{
    const Vec3 offset = vec3_sub(place, lens->eye);
    const float ahead = vec3_dot(offset, lens->forward);
    if (vec3_length(vec3_reject(offset, lens->forward)) > SIGHT_SLOPE * (ahead + SIGHT_MARGIN))
        return AMBLE_DETAIL_NONE;
    const float distance = vec3_length(offset);
    return distance > FAR_FROM      ? AMBLE_DETAIL_FAR
           : distance > MEDIUM_FROM ? AMBLE_DETAIL_MEDIUM
                                    : AMBLE_DETAIL_FULL;
}

void throng_update(Throng *throng, const Lens *lens, Point origin, uint32_t overlay, float seconds)
{
    Crowd *crowd = &throng->crowd;
    for (int i = 0; i < crowd->count; i++) {
        throng->levels[i] = level_at(lens, point_sub(snapshot_of(crowd, i).position, origin));
        amble_character_set_detail(crowd->characters[i], throng->levels[i]);
    }
    crowd->overlay = overlay;
    const double start = bench_wall_clock();
    crowd_tick(crowd, seconds, crew_jobs(throng->crew));
    const float taken = (float)(bench_wall_clock() - start);
    throng->frame_seconds =
        lerp(throng->frame_seconds, taken, throng->frame_seconds > 0 ? TIMING_SMOOTHING : 1);
}

int throng_props(const Throng *throng, const Model *body, Frame *frame, Prop *props)
{
    int count = 0;
    for (int i = 0; i < throng->crowd.count; i++) {
        if (throng->levels[i] == AMBLE_DETAIL_NONE)
            continue;
        const BodySnapshot snapshot = snapshot_of(&throng->crowd, i);
        Matrix *skin = ARENA_ARRAY(&frame->arena, Matrix, body->mesh.skin_count);
        props[count++] = body_prop(body, throng->crowd.pack, &snapshot, frame->origin, skin);
    }
    return count;
}

void throng_add_card(const Throng *throng, const Hud *hud, Frame *frame, int y)
{
    int counts[AMBLE_DETAIL_NONE + 1] = {0};
    for (int i = 0; i < throng->crowd.count; i++)
        counts[throng->levels[i]]++;
    Arena *arena = &frame->arena;
    Card card = card_add(hud, frame, MARGIN, y, CARD_WIDTH, 4 * ROW);
    card_row(&card, COLOR_ACCENT, arena_format(arena, "Crowd: %.2f ms a frame", 1e3 * throng->frame_seconds));
    card_row(&card, COLOR_TEXT,
             arena_format(arena, "%d characters, %u threads", throng->crowd.count,
                          crew_jobs(throng->crew)->worker_count));
    card_row(&card, COLOR_DIM,
             arena_format(arena, "%d full, %d medium, %d far", counts[AMBLE_DETAIL_FULL],
                          counts[AMBLE_DETAIL_MEDIUM], counts[AMBLE_DETAIL_FAR]));
    card_row(&card, COLOR_DIM, arena_format(arena, "%d out of sight", counts[AMBLE_DETAIL_NONE]));
}
