#include "replay/answers.h"

#include "base/hash.h"

#include <string.h>

_Static_assert(sizeof(amble_frame) <= HIT_SIZE && sizeof(BodyList) < HIT_SIZE && sizeof(Answer) == 64,
               "these are in the file");

/// A collision query, as it is hashed. Recordings depend on this layout.
typedef struct Query {
    amble_capsule shape; ///< A ray's has no size.
    float direction[3];
    float length;
    uint32_t body;
    /// 0 ray, 1 sweep, 2 overlap, 3 body frame, 4 bodies near, 5 sweep of one body, 6 neighbour.
    uint32_t kind;
} Query;

static uint64_t hash_query(Query query, const float direction[3])
{
    if (direction)
        memcpy(query.direction, direction, sizeof query.direction);
    return hash_bytes(&query, sizeof query);
}

uint64_t hash_ray(const double origin[3], const float direction[3], float length)
{
    const Query query = {.shape.bottom = {origin[0], origin[1], origin[2]}, .length = length};
    return hash_query(query, direction);
}

uint64_t hash_sweep(const amble_capsule *capsule, const float direction[3], float length)
{
    return hash_query((Query){.shape = *capsule, .length = length, .kind = 1}, direction);
}

uint64_t hash_overlap(const amble_capsule *capsule)
{
    return hash_query((Query){.shape = *capsule, .kind = 2}, NULL);
}

uint64_t hash_body_frame(uint32_t body)
{
    return hash_query((Query){.body = body, .kind = 3}, NULL);
}

uint64_t hash_bodies_near(const double point[3], float reach)
{
    return hash_query((Query){.shape.bottom = {point[0], point[1], point[2]}, .length = reach, .kind = 4},
                      NULL);
}

uint64_t hash_sweep_body(uint32_t body, const amble_capsule *capsule, const float direction[3], float length)
{
    return hash_query((Query){.shape = *capsule, .length = length, .body = body, .kind = 5}, direction);
}

uint64_t hash_neighbor(const amble_capsule *capsule, float reach, uint32_t index)
{
    return hash_query((Query){.shape = *capsule, .length = reach, .body = index, .kind = 6}, NULL);
}

// Recording

static bool record_answer(AnswerLog *log, uint64_t query, const void *found, size_t size)
{
    if (log->count++ < MAX_ANSWERS) {
        Answer *answer = &log->list[log->count - 1];
        *answer = (Answer){.query = query, .is_no_hit = size != HIT_SIZE};
        memcpy(answer->found, found, size);
    }
    return true;
}

static bool record_ray(void *user, const double origin[3], const float direction[3], float length,
                       amble_hit *hit)
{
    const amble_collision *world = &((AnswerLog *)user)->world;
    return world->ray && world->ray(world->user, origin, direction, length, hit) &&
           record_answer(user, hash_ray(origin, direction, length), hit, HIT_SIZE);
}

static bool record_sweep(void *user, const amble_capsule *capsule, const float direction[3], float length,
                         amble_hit *hit)
{
    const amble_collision *world = &((AnswerLog *)user)->world;
    return world->sweep && world->sweep(world->user, capsule, direction, length, hit) &&
           record_answer(user, hash_sweep(capsule, direction, length), hit, HIT_SIZE);
}

static bool record_overlap(void *user, const amble_capsule *capsule, amble_hit *hit)
{
    const amble_collision *world = &((AnswerLog *)user)->world;
    return world->overlap && world->overlap(world->user, capsule, hit) &&
           record_answer(user, hash_overlap(capsule), hit, HIT_SIZE);
}

static bool record_body(void *user, uint32_t body, amble_frame *frame)
{
    const amble_collision *world = &((AnswerLog *)user)->world;
    return world->body_frame && world->body_frame(world->user, body, frame) &&
           record_answer(user, hash_body_frame(body), frame, sizeof *frame);
}

static uint32_t record_bodies_near(void *user, const double point[3], float reach, uint32_t *bodies,
                                   uint32_t capacity)
{
    BodyList list = {0};
    list.count = (uint32_t)collision_bodies_near(&((AnswerLog *)user)->world, point_load(point), reach,
                                                 list.bodies, int_min((int)capacity, NEAR_BODY_CAPACITY));
    memcpy(bodies, list.bodies, list.count * sizeof *bodies);
    if (list.count > 0)
        record_answer(user, hash_bodies_near(point, reach), &list, (1 + list.count) * sizeof *bodies);
    return list.count;
}

static bool record_sweep_body(void *user, uint32_t body, const amble_capsule *capsule,
                              const float direction[3], float length, amble_hit *hit)
{
    return host_sweep_body(&((AnswerLog *)user)->world, body, capsule, direction, length, hit) &&
           record_answer(user, hash_sweep_body(body, capsule, direction, length), hit, HIT_SIZE);
}

static uint32_t record_neighbors(void *user, const amble_capsule *capsule, float reach,
                                 amble_neighbor *neighbors, uint32_t capacity)
{
    _Static_assert(sizeof *neighbors < HIT_SIZE, "a neighbour must fit in an answer, and not pass for a hit");
    const amble_collision *world = &((AnswerLog *)user)->world;
    const uint32_t count =
        world->neighbors ? world->neighbors(world->neighbors_user, capsule, reach, neighbors, capacity) : 0;
    for (uint32_t i = 0; i < count && i < capacity; i++)
        record_answer(user, hash_neighbor(capsule, reach, i), &neighbors[i], sizeof *neighbors);
    return count;
}

amble_collision answer_log_collision(AnswerLog *log)
{
    return (amble_collision){sizeof(amble_collision), log,         record_ray,         record_sweep,
                             record_overlap,          record_body, record_bodies_near, record_sweep_body,
                             record_neighbors,        log};
}

// Replaying

static bool find_answer(const Answers *answers, uint64_t query, void *found, size_t size)
{
    for (uint32_t i = 0; i < answers->count; i++) {
        const unsigned char *answer = answers->bytes + i * sizeof(Answer);
        if (memcmp(answer, &query, sizeof query) == 0) {
            memcpy(found, answer + offsetof(Answer, found), size);
            return true;
        }
    }
    return false;
}

static bool replay_ray(void *user, const double origin[3], const float direction[3], float length,
                       amble_hit *hit)
{
    return find_answer(user, hash_ray(origin, direction, length), hit, HIT_SIZE);
}

static bool replay_sweep(void *user, const amble_capsule *capsule, const float direction[3], float length,
                         amble_hit *hit)
{
    return find_answer(user, hash_sweep(capsule, direction, length), hit, HIT_SIZE);
}

static bool replay_overlap(void *user, const amble_capsule *capsule, amble_hit *hit)
{
    return find_answer(user, hash_overlap(capsule), hit, HIT_SIZE);
}

static bool replay_body(void *user, uint32_t body, amble_frame *frame)
{
    return find_answer(user, hash_body_frame(body), frame, sizeof *frame);
}

static uint32_t replay_bodies_near(void *user, const double point[3], float reach, uint32_t *bodies,
                                   uint32_t capacity)
{
    BodyList list = {0};
    find_answer(user, hash_bodies_near(point, reach), &list, sizeof list);
    const uint32_t count = list.count <= NEAR_BODY_CAPACITY && list.count <= capacity ? list.count : 0;
    memcpy(bodies, list.bodies, count * sizeof *bodies);
    return count;
}

static bool replay_sweep_body(void *user, uint32_t body, const amble_capsule *capsule,
                              const float direction[3], float length, amble_hit *hit)
{
    return find_answer(user, hash_sweep_body(body, capsule, direction, length), hit, HIT_SIZE);
}

static uint32_t replay_neighbors(void *user, const amble_capsule *capsule, float reach,
                                 amble_neighbor *neighbors, uint32_t capacity)
{
    uint32_t count = 0;
    while (count < capacity &&
           find_answer(user, hash_neighbor(capsule, reach, count), &neighbors[count], sizeof *neighbors))
        count++;
    return count;
}

amble_collision answers_as_asked(const Answers *answers)
{
    void *user = (void *)answers;
    return (amble_collision){sizeof(amble_collision), user,        replay_ray,         replay_sweep,
                             replay_overlap,          replay_body, replay_bodies_near, replay_sweep_body,
                             replay_neighbors,        user};
}
