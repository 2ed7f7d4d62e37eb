// The third-person camera of amble/camera.h: framing, lag and wall avoidance.
#include <amble/camera.h>

#include "base/error.h"
#include "base/float_mode.h"
#include "base/memory.h"
#include "base/settings.h"
#include "math/spring.h"
#include "world/collision.h"

typedef struct CameraSettings {
    float distance;
    float scale;
    float lag;
    float turn_lag;
    float radius;
    float recovery;
    float field_of_view;
    float shoulder_time;
    float first_person_time;
} CameraSettings;

#define FIELD(name) offsetof(CameraSettings, name)

static const Setting camera_setting_table[] = {
    {"camera.distance", FIELD(distance), 1, 0.1f, 10, "", "Multiplies how far behind the camera is."},
    {"camera.scale", FIELD(scale), 1, 0.05f, 20, "", "The character's size against a person's."},
    {"camera.lag", FIELD(lag), 1, 0, 10, "", "Multiplies how far the camera trails a moving character."},
    {"camera.turn_lag", FIELD(turn_lag), 0.05f, 0, 1, "s", "How long the camera trails the view's turn."},
    {"camera.radius", FIELD(radius), 0.15f, 0.01f, 2, "m", "How far the camera keeps from walls."},
    {"camera.recovery", FIELD(recovery), 0.15f, 0, 5, "s", "Half-life of moving back out after a wall."},
    {"camera.field_of_view", FIELD(field_of_view), 90, 10, 170, "degrees", "From left to right."},
    {"camera.shoulder_time", FIELD(shoulder_time), 0.5f, 0, 5, "s", "How long a swap of shoulders takes."},
    {"camera.first_person_time", FIELD(first_person_time), 0.1f, 0, 5, "s",
     "How long the change of person takes."},
    {0},
};

/// How the character is framed. Vectors are in the camera's frame: left, up and forward.
typedef struct Framing {
    Vec3 offset;      ///< From the pivot to the camera, over the right shoulder.
    Vec3 follow_rate; ///< How fast the pivot catches up along each axis, in 1/s.
    float lift;       ///< The pivot's height above the point midway between the head and the feet.
    float fade;       ///< Seconds that a change to this framing takes.
} Framing;

enum {
    CROUCHED = AMBLE_GAIT_SPRINT + 1
};

// Facing the movement and aiming have a framing for each stance; facing the view has one for each gait too.
static const Framing following[] = {
    {{0, 0.2f, -3.25f}, {5, 15, 5}, 0.5f, 2},
    {{0, 0.2f, -3.25f}, {5, 15, 5}, 0.3f, 1},
};
static const Framing looking[] = {
    [AMBLE_GAIT_WALK] = {{-0.7f, 0.35f, -2.8f}, {8, 15, 8}, 0.4f, 1.5f},
    [AMBLE_GAIT_RUN] = {{-0.75f, 0.35f, -2.75f}, {6, 15, 4}, 0.4f, 1.5f},
    [AMBLE_GAIT_SPRINT] = {{-0.7f, 0.05f, -2.5f}, {5, 15, 10}, 0.4f, 0.35f},
    [CROUCHED] = {{-0.55f, 0.35f, -2.5f}, {5, 15, 5}, 0.25f, 1},
};
static const Framing aiming[] = {
    {{-0.7f, 0.35f, -2}, {15, 15, 15}, 0.5f, 0.35f},
    {{-0.6f, 0.35f, -2}, {15, 15, 15}, 0.3f, 0.35f},
};

static const Framing FALLEN = {{0, 0.5f, -3.2f}, {5, 15, 5}, 0.25f, 1};

// A roll or a climb keeps the framing, and only loosens the follow so that the picture does not bob.
static const Vec3 TUMBLING_FOLLOW_RATE = {5, 4, 5};
static const float TUMBLING_FADE = 0.2f;

// For a person-sized character, in metres.
static const Vec3 HEAD_TO_EYES = {0, 0.08f, 0.12f};
static const float HEAD_TO_SHOULDERS = 0.15f;
static const float LONGEST_LAG = 2;

/// A spring has come 95% of the way after a time that is its half-life over this.
static const float HALF_LIFE_PER_FADE = 0.29f;

struct amble_camera {
    amble_allocator allocator;
    CameraSettings settings;
    amble_camera_view view;
    bool has_started;

    // The framing, as it fades.
    Spring3 offset;
    Spring3 follow_rate;
    Spring lift;
    float left_shoulder; ///< From 0 to 1.
    float first_person;  ///< From 0 to 1.

    // What the camera follows, and how far it trails each.
    Point pivot;
    Vec3 pivot_lag;
    float yaw;
    float yaw_lag;
    float pitch;
    float pitch_lag;

    float pulled_in; ///< The fraction by which walls have shortened the arm from the shoulders.
};

/// One frame's subject, read and checked.
typedef struct Subject {
    Point feet;
    Point head;
    float yaw;
    float pitch;
    const Framing *framing;
    bool is_tumbling;
    uint32_t flags;
    const amble_collision *collision;
} Subject;

amble_camera *amble_camera_create(const amble_allocator *allocator, amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(amble_camera *, amble_camera_create(allocator, error));
    const amble_allocator kept = allocator_or_default(allocator);
    amble_camera *camera = memory_allocate(&kept, 1, sizeof *camera, error);
    if (!camera)
        return NULL;
    camera->allocator = kept;
    settings_reset(camera_setting_table, &camera->settings);
    camera->view.field_of_view = camera->settings.field_of_view;
    return camera;
}

void amble_camera_destroy(amble_camera *camera)
{
    if (camera)
        memory_release(&camera->allocator, camera);
}

bool amble_camera_setting_at(uint32_t index, amble_setting *setting)
{
    return setting_describe(camera_setting_table, &index, setting);
}

bool amble_camera_set(amble_camera *camera, const char *name, float value, amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_camera_set(camera, name, value, error));
    const Setting *setting = name ? setting_find(camera_setting_table, name) : NULL;
    if (!setting)
        return FAIL(error, "a camera has no setting \"%s\"", name ? name : "");
    return setting_write(setting, &camera->settings, value, error);
}

static const Framing *choose_framing(const amble_input *input, const amble_motion *motion)
{
    const bool crouched = motion->crouched != 0;
    if (motion->mode == AMBLE_MODE_RAGDOLL || motion->mode == AMBLE_MODE_GETUP)
        return &FALLEN;
    if (input->facing == AMBLE_FACING_AIM)
        return &aiming[crouched];
    if (input->facing != AMBLE_FACING_VIEW)
        return &following[crouched];
    if (crouched)
        return &looking[CROUCHED];
    return &looking[input->gait < CROUCHED ? input->gait : AMBLE_GAIT_RUN];
}

static bool read_subject(const amble_camera_subject *given, Subject *target)
{
    amble_camera_subject subject;
    amble_motion motion;
    amble_input input;
    sized_read(&subject, sizeof subject, given);
    sized_read(&motion, sizeof motion, subject.motion);
    sized_read(&input, sizeof input, subject.input);
    *target = (Subject){
        .feet = point_load(motion.position),
        .head = point_load(subject.head),
        .yaw = clamp(wrap_angle(input.view_yaw), -PI, PI),
        .pitch = clamp(input.view_pitch, -PI / 2, PI / 2),
        .framing = choose_framing(&input, &motion),
        .is_tumbling = motion.mode == AMBLE_MODE_TRAVERSE || motion.mode == AMBLE_MODE_ROLL,
        .flags = subject.flags,
        .collision = subject.collision,
    };
    const Point origin = {0};
    return isfinite(vec3_length(point_sub(target->feet, origin)) +
                    vec3_length(point_sub(target->head, origin))) &&
           isfinite(input.view_yaw) && isfinite(input.view_pitch);
}

/// How far a follower trails after its target has moved steadily through a step. Exact in dt.
static float follow_lag(float lag, float moved, float delay, float dt)
{
    if (delay <= 0)
        return 0;
    const float x = dt / delay;
    const float kept = exponential(-x);
    return lag * kept - moved * (x < 0.01f ? 1 - x / 2 : (1 - kept) / x);
}

static float blend_toward(float alpha, bool on, float duration, float dt)
{
    return move_toward(alpha, on ? 1.0f : 0.0f, duration > 0 ? dt / duration : 1);
}

static void fade_framing(amble_camera *camera, const Subject *target, float dt)
{
    const SpringStep step = spring_step(target->framing->fade * HALF_LIFE_PER_FADE, dt);
    spring3_update(&camera->offset, target->framing->offset, step);
    spring3_update(&camera->follow_rate,
                   target->is_tumbling ? TUMBLING_FOLLOW_RATE : target->framing->follow_rate,
                   target->is_tumbling ? spring_step(TUMBLING_FADE * HALF_LIFE_PER_FADE, dt) : step);
    spring_update(&camera->lift, target->framing->lift, step);
    camera->left_shoulder = blend_toward(camera->left_shoulder, target->flags & AMBLE_CAMERA_LEFT_SHOULDER,
                                         camera->settings.shoulder_time, dt);
    camera->first_person = blend_toward(camera->first_person, target->flags & AMBLE_CAMERA_FIRST_PERSON,
                                        camera->settings.first_person_time, dt);
}

static void follow(amble_camera *camera, const Subject *target, float dt)
{
    const CameraSettings *settings = &camera->settings;
    camera->yaw_lag =
        follow_lag(camera->yaw_lag, wrap_angle(target->yaw - camera->yaw), settings->turn_lag, dt);
    camera->pitch_lag = follow_lag(camera->pitch_lag, target->pitch - camera->pitch, settings->turn_lag, dt);
    camera->yaw = target->yaw;
    camera->pitch = target->pitch;

    const Point pivot = point_add(target->feet, vec3_scale(point_sub(target->head, target->feet), 0.5f));
    const float yaw = camera->yaw + camera->yaw_lag;
    const Vec3 moved = vec3_turn(point_sub(pivot, camera->pivot), -yaw);
    const Vec3 before = vec3_turn(camera->pivot_lag, -yaw);
    const Vec3 follow_rate = camera->follow_rate.value;
    const Vec3 lag = {follow_lag(before.x, moved.x, settings->lag / follow_rate.x, dt),
                      follow_lag(before.y, moved.y, settings->lag / follow_rate.y, dt),
                      follow_lag(before.z, moved.z, settings->lag / follow_rate.z, dt)};
    camera->pivot_lag = vec3_limit(vec3_turn(lag, yaw), LONGEST_LAG * settings->scale);
    camera->pivot = pivot;
}

/// Walls pull the camera in at once, and let it out slowly.
static Point avoid_walls(amble_camera *camera, const Subject *target, Point wanted, float dt)
{
    const CameraSettings *settings = &camera->settings;
    // The head can lean into a wall, but the capsule's axis cannot. A head that lies is near the ground.
    const float height = (float)(target->head.y - target->feet.y) - HEAD_TO_SHOULDERS * settings->scale;
    const Point shoulders = point_raise(target->feet, maximum(height, 2 * settings->radius));
    const Vec3 arm = point_sub(wanted, shoulders);
    camera->pulled_in *= decay(settings->recovery, dt);
    Hit hit;
    if (collision_sweep(target->collision, capsule_sphere(shoulders, settings->radius), arm, &hit))
        camera->pulled_in = maximum(camera->pulled_in, 1 - hit.distance / vec3_length(arm));
    return point_add(wanted, vec3_scale(arm, -camera->pulled_in));
}

static void compose_view(amble_camera *camera, const Subject *target, float dt)
{
    const CameraSettings *settings = &camera->settings;
    const float first_person = smoothstep(camera->first_person);
    const float yaw = wrap_angle(camera->yaw + camera->yaw_lag * (1 - first_person));
    const float pitch = camera->pitch + camera->pitch_lag * (1 - first_person);
    const Quat rotation = quat_mul(quat_from_yaw(yaw), quat_from_axis_angle(VEC3_LEFT, -pitch));

    const Vec3 stretch = {1 - 2 * smoothstep(camera->left_shoulder), 1, settings->distance};
    const Vec3 offset = quat_rotate(rotation, vec3_mul(camera->offset.value, stretch));
    const Vec3 behind =
        vec3_add_scaled(camera->pivot_lag, vec3_add(offset, vec3(0, camera->lift.value, 0)), settings->scale);
    const Vec3 eyes = vec3_add_scaled(point_sub(target->head, camera->pivot),
                                      quat_rotate(rotation, HEAD_TO_EYES), settings->scale);
    const Point wanted = point_add(camera->pivot, vec3_lerp(behind, eyes, first_person));

    camera->view = (amble_camera_view){
        .first_person = first_person, .yaw = yaw, .pitch = pitch, .field_of_view = settings->field_of_view};
    point_store(camera->view.position, avoid_walls(camera, target, wanted, dt));
}

/// Leaves nothing to fade and nothing to catch up with.
static void cut(amble_camera *camera, const Subject *target)
{
    camera->offset = (Spring3){.value = target->framing->offset};
    camera->follow_rate = (Spring3){.value = target->framing->follow_rate};
    camera->lift = (Spring){.value = target->framing->lift};
    camera->left_shoulder = target->flags & AMBLE_CAMERA_LEFT_SHOULDER ? 1.0f : 0.0f;
    camera->first_person = target->flags & AMBLE_CAMERA_FIRST_PERSON ? 1.0f : 0.0f;
    camera->pivot_lag = VEC3_ZERO;
    camera->yaw_lag = 0;
    camera->pitch_lag = 0;
    camera->pulled_in = 0;
    camera->has_started = true;
}

void amble_camera_update(amble_camera *camera, const amble_camera_subject *subject, float dt,
                         amble_camera_view *view)
{
    REENTER_VOID_IN_DEFAULT_MODE(amble_camera_update(camera, subject, dt, view));
    const float longest_step = 100;
    const float step = isfinite(dt) ? clamp(dt, 0, longest_step) : 0;
    Subject target;
    if (read_subject(subject, &target)) {
        fade_framing(camera, &target, step);
        follow(camera, &target, step);
        if (!camera->has_started || target.flags & AMBLE_CAMERA_CUT)
            cut(camera, &target);
        compose_view(camera, &target, step);
    }
    if (view)
        sized_write(view, &camera->view, sizeof camera->view);
}
