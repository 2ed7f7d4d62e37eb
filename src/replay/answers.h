/// The world's answers to a call's collision queries: writing them down, and giving them again.
#ifndef AMBLE_REPLAY_ANSWERS_H
#define AMBLE_REPLAY_ANSWERS_H

#include "mover/mover.h"

enum {
    MAX_ANSWERS = 4096,                                        ///< In one call.
    HIT_SIZE = offsetof(amble_hit, surface) + sizeof(uint32_t) ///< An amble_hit without its padding.
};

typedef struct BodyList {
    uint32_t count;
    uint32_t bodies[NEAR_BODY_CAPACITY];
} BodyList;

/// The result of a collision query that hit. Answers are looked up by the query's hash, so a replay may make
/// more or fewer queries than the game did, as a debug view does.
typedef struct Answer {
    uint64_t query;
    unsigned char found[HIT_SIZE]; ///< An amble_hit, amble_frame, BodyList or amble_neighbor, then zeros.
    uint32_t is_no_hit;
} Answer;

/// Hashes of the queries of an amble_collision.
uint64_t hash_ray(const double origin[3], const float direction[3], float length);
uint64_t hash_sweep(const amble_capsule *capsule, const float direction[3], float length);
uint64_t hash_overlap(const amble_capsule *capsule);
uint64_t hash_body_frame(uint32_t body);
uint64_t hash_bodies_near(const double point[3], float reach);
uint64_t hash_sweep_body(uint32_t body, const amble_capsule *capsule, const float direction[3], float length);

/// Each neighbour in a list is an answer of its own.
uint64_t hash_neighbor(const amble_capsule *capsule, float reach, uint32_t index);

typedef struct AnswerLog {
    amble_collision world; ///< The host's.
    uint32_t count;        ///< Any past MAX_ANSWERS are counted, and not kept.
    Answer list[MAX_ANSWERS];
} AnswerLog;

/// Forwards queries to the log's world, and adds the answers to the log.
amble_collision answer_log_collision(AnswerLog *log);

/// One call's answers in a file, at any alignment.
typedef struct Answers {
    const unsigned char *bytes;
    uint32_t count;
    bool is_at_ledge; ///< So the ground must not be guessed to go on far from where it was hit.
} Answers;

/// Answers the very queries that were recorded. Any other finds nothing.
amble_collision answers_as_asked(const Answers *answers);

/// The same, but any other query may meet the surface round a recorded hit (nearby.c).
amble_collision answers_nearby(const Answers *answers);

#endif
