#include "playground/crowd_view.h"

#include "bench.h"

#include <amble/reload.h>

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

bool crowd_view_open(CrowdView *crowd_view, const Simulation *simulation, int count, amble_error *error)
{
    *crowd_view = (CrowdView){
        .crowd = {.pack = simulation->pack,
                  .archetype = simulation->archetype,
                  .collision = simulation->context.collision,
                  .center = point_sub(simulation->now.position, (Point){0, -DROP, 0}),
                  .radius = SPACING * sqrtf((float)count),
                  .wants_models = true},
        .pool = thread_pool_create(int_clamp(SDL_GetCPUCount(), 1, MAX_POOL_THREADS), error),
    };
    crowd_view->levels = ARENA_ARRAY(&crowd_view->crowd.arena, uint8_t, count);
    return crowd_view->pool && crowd_open(&crowd_view->crowd, count, error);
}

void crowd_view_close(CrowdView *crowd_view)
{
    crowd_close(&crowd_view->crowd);
    thread_pool_destroy(crowd_view->pool);
    *crowd_view = (CrowdView){0};
}

bool crowd_view_prepare_reload(const CrowdView *crowd_view, Crowd *next, const amble_pack *pack,
                               const amble_archetype *archetype, amble_error *error)
{
    const Crowd *crowd = &crowd_view->crowd;
    *next = (Crowd){pack,
                    archetype,
                    crowd->collision,
                    crowd->center,
                    crowd->radius,
                    .wants_models = true,
                    .time = crowd->time};
    if (!crowd_open(next, crowd->count, error))
        return false;
    for (int i = 0; i < crowd->count; i++) {
        amble_character_destroy(archetype, next->characters[i]);
        next->inputs[i] = crowd->inputs[i];
        next->characters[i] =
            amble_character_reload(crowd->archetype, archetype, crowd->characters[i], NULL, error);
        if (!next->characters[i])
            return false;
    }
    return true;
}

// They are out of sight until their next tick, which gives them poses.
void crowd_view_reload(CrowdView *crowd_view, const Crowd *next)
{
    crowd_close(&crowd_view->crowd);
    crowd_view->crowd = *next;
    crowd_view->levels = ARENA_ARRAY(&crowd_view->crowd.arena, uint8_t, next->count);
    memset(crowd_view->levels, AMBLE_DETAIL_NONE, (size_t)next->count);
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

static uint8_t level_at(const Lens *lens, Vec3 position)
{
    const Vec3 offset = vec3_sub(position, lens->eye);
    const float ahead = vec3_dot(offset, lens->forward);
    if (vec3_length(vec3_reject(offset, lens->forward)) > SIGHT_SLOPE * (ahead + SIGHT_MARGIN))
        return AMBLE_DETAIL_NONE;
    const float distance = vec3_length(offset);
    return distance > FAR_FROM      ? AMBLE_DETAIL_FAR
           : distance > MEDIUM_FROM ? AMBLE_DETAIL_MEDIUM
                                    : AMBLE_DETAIL_FULL;
}

void crowd_view_update(CrowdView *crowd_view, const Lens *lens, Point origin, uint32_t overlay, float seconds)
{
    Crowd *crowd = &crowd_view->crowd;
    for (int i = 0; i < crowd->count; i++) {
        crowd_view->levels[i] = level_at(lens, point_sub(snapshot_of(crowd, i).position, origin));
        amble_character_set_detail(crowd->characters[i], crowd_view->levels[i]);
    }
    crowd->overlay = overlay;
    const double start = bench_wall_clock();
    crowd_tick(crowd, seconds, thread_pool_jobs(crowd_view->pool));
    const float taken = (float)(bench_wall_clock() - start);
    crowd_view->frame_seconds =
        lerp(crowd_view->frame_seconds, taken, crowd_view->frame_seconds > 0 ? TIMING_SMOOTHING : 1);
}

void crowd_view_draw(const CrowdView *crowd_view, const Model *body, Frame *frame)
{
    for (int i = 0; i < crowd_view->crowd.count; i++) {
        if (crowd_view->levels[i] == AMBLE_DETAIL_NONE)
            continue;
        const BodySnapshot snapshot = snapshot_of(&crowd_view->crowd, i);
        Matrix *skin = ARENA_ARRAY(&frame->arena, Matrix, body->mesh.skin_count);
        frame_add_prop(frame, body_prop(body, crowd_view->crowd.pack, &snapshot, frame->origin, skin));
    }
}

void crowd_view_add_card(const CrowdView *crowd_view, const Hud *hud, Frame *frame, int y)
{
    int counts[AMBLE_DETAIL_NONE + 1] = {0};
    for (int i = 0; i < crowd_view->crowd.count; i++)
        counts[crowd_view->levels[i]]++;
    Arena *arena = &frame->arena;
    Card card = card_add(hud, frame, MARGIN, y, CARD_WIDTH, 4 * ROW);
    card_row(&card, COLOR_ACCENT,
             arena_format(arena, "Crowd: %.2f ms a frame", 1e3 * crowd_view->frame_seconds));
    card_row(&card, COLOR_TEXT,
             arena_format(arena, "%d characters, %u threads", crowd_view->crowd.count,
                          thread_pool_jobs(crowd_view->pool)->worker_count));
    card_row(&card, COLOR_DIM,
             arena_format(arena, "%d full, %d medium, %d far", counts[AMBLE_DETAIL_FULL],
                          counts[AMBLE_DETAIL_MEDIUM], counts[AMBLE_DETAIL_FAR]));
    card_row(&card, COLOR_DIM, arena_format(arena, "%d out of sight", counts[AMBLE_DETAIL_NONE]));
}
