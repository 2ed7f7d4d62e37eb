#include "corpus.h"

#include "math/spring.h"
#include "mover/drive.h"

/// How quickly the facing follows the stick, in seconds.
static const float TURN_HALF_LIFE = 0.15f;

static MotionFeatures frame_situation(const Corpus *corpus, const Clip *clip, int frame)
{
    MotionFeatures features;
    const float time = (float)frame / clip->rate;
    features_from_clip_pose(&features, &corpus->binding, clip, time, corpus->spare);
    features_from_clip_path(&features, corpus->schema, corpus->binding.pack, clip, time);
    return features;
}

static void scale_row(const Corpus *corpus, float *row)
{
    for (int column = 0; column < corpus->column_count; column++)
        row[column] *= corpus->scales[column];
}

Corpus corpus_create(Arena *arena, const amble_pack *pack)
{
    Corpus corpus = {.binding = rig_bind(pack, pose_kernels(simd_best_level())),
                     .schema = &pack->plan.schemas[0]};
    corpus.spare = arena_allocate(arena, pose_size(pack->skeleton.joint_count), 1);
    corpus.column_count = schema_width(corpus.schema);
    for (int clip = 0; clip < pack->clip_count; clip++)
        corpus.row_count += (int)pack->clips[clip].frame_count;
    corpus.rows = arena_allocate(arena, corpus.row_count, sizeof(float) * corpus.column_count);
    float *row = corpus.rows;
    for (const Clip *clip = pack->clips; clip < pack->clips + pack->clip_count; clip++) {
        for (int frame = 0; frame < (int)clip->frame_count; frame++, row += corpus.column_count) {
            const MotionFeatures features = frame_situation(&corpus, clip, frame);
            features_read(corpus.schema, &features, row);
        }
    }
    features_find_scales(corpus.schema, corpus.rows, corpus.row_count, corpus.column_count, corpus.scales);
    while (row > corpus.rows)
        scale_row(&corpus, row -= corpus.column_count);
    return corpus;
}

static MotionFeatures any_situation(const Corpus *corpus, Random *random)
{
    const Clip *clip = corpus->binding.pack->clips;
    int frame = random_below(random, corpus->row_count);
    while (frame >= (int)clip->frame_count)
        frame -= (int)clip++->frame_count;
    return frame_situation(corpus, clip, frame);
}

static void write_query(const Corpus *corpus, const MotionFeatures *features, float *query)
{
    features_read(corpus->schema, features, query);
    scale_row(corpus, query);
}

void corpus_play_query(const Corpus *corpus, Random *random, float *query)
{
    MoverSettings mover;
    settings_reset(mover_setting_table, &mover);
    MotionFeatures features = any_situation(corpus, random);
    const Vec3 velocity = vec3_flat(features.path[0].velocity);
    const float speeds[] = {0, mover.walk_speed, mover.run_speed, vec3_length(velocity)};
    const float speed = speeds[random_below(random, 4)];
    const float turn = random_range(random, -PI, PI) * random_range(random, 0, 1);
    const Vec3 wanted = vec3_scale(vec3_from_yaw(turn), speed);
    for (uint32_t i = 0; i < corpus->schema->time_count; i++) {
        const float time = corpus->schema->times[i];
        if (time <= 0)
            continue;
        const Drive drive = drive_on_ground(&mover, velocity, wanted, time);
        const float yaw = speed > 0 ? turn * (1 - decay(TURN_HALF_LIFE, time)) : 0;
        features.path[i] = (PathSample){drive.displacement, drive.velocity, yaw};
    }
    write_query(corpus, &features, query);
}

void corpus_far_query(const Corpus *corpus, Random *random, float *query)
{
    MotionFeatures features = any_situation(corpus, random);
    const MotionFeatures other = any_situation(corpus, random);
    for (uint32_t i = 0; i < corpus->schema->time_count; i++) {
        const PathSample *sample = &other.path[i];
        features.path[i] =
            (PathSample){vec3_scale(sample->position, 2), vec3_scale(sample->velocity, 2), sample->yaw};
    }
    write_query(corpus, &features, query);
}
