/// Clips in closed form on the people of rig/person.h. They share no code with the starter generator, so they
/// stand in for what a user brings.
#ifndef AMBLE_TESTS_RIG_KEYFRAMER_H
#define AMBLE_TESTS_RIG_KEYFRAMER_H

#include "rig/person.h"

typedef enum ClipMotion {
    SPEC_IDLE,
    SPEC_CYCLE, ///< One stride: a walk, or from RUN_FROM a run.
    SPEC_START,
    SPEC_STOP,
    SPEC_TURN,    ///< In place.
    SPEC_JUMP,    ///< From standing, with its wind-up and its landing.
    SPEC_FALL,    ///< A loop with the feet drawn up by FALL_LIFT.
    SPEC_GESTURE, ///< An arm goes up and comes down, so that the ends match. With a speed, it lunges.
    SPEC_TREADING ///< A loop in deep water, where the legs stride and the body goes nowhere.
} ClipMotion;

/// Which joint holds the travel and the turning.
typedef enum RootMotionJoint {
    ON_THE_SPOT,
    IN_ROOT_JOINT,
    IN_HIPS
} RootMotionJoint;

/// Angles are radians to the left.
typedef struct ClipSpec {
    const char *name;
    ClipMotion motion;
    float speed;   ///< m/s: a cycle's, the top speed of a start or a stop, or a lunge's mean.
    float heading; ///< The direction of travel, from the facing.
    RootMotionJoint root_motion;
    float turn; ///< Over the whole clip.

    float crouch;     ///< Metres by which the hips are lowered.
    float stoop;      ///< The back's forward bend.
    float arms_ahead; ///< Both arms are raised forward by this angle.
    float twist;      ///< The whole body's yaw from the facing, as in a fencer's stance.
    bool limps;
    bool stiff_legs; ///< They swing like pendulums, and no foot is ever planted.
    bool t_pose;     ///< One more frame comes first, in the zero pose.
} ClipSpec;

#define RUN_FROM 2.2f ///< m/s for an adult. It goes as the root of the legs' length.
#define FALL_LIFT 0.05f
#define JUMP_TAKE_OFF 0.4f ///< Seconds, as is the next.
#define JUMP_TOUCH_DOWN 1.0f
#define JUMP_HEIGHT 0.44f

/// A body. Of its build, `axes`, `unit`, `z_up`, `names` and `left_shin` must be 0.
typedef struct TestBody {
    Build build;
    float size; ///< Scales all of it; 0 is 1.
} TestBody;

/// Seconds, without any T-pose.
float spec_duration(TestBody body, const ClipSpec *spec);

/// Where the body has gone by a time, from where it began, whichever joint carries it.
Root spec_root(TestBody body, const ClipSpec *spec, float time);

/// The body with an animation for each spec. With a girth, its mesh has feet that reach FOOT_TIP ahead
/// of the ankles, and a head whose top is at HEAD_TOP.
Scene *keyframe_scene(Arena *arena, TestBody body, const ClipSpec *specs, int count);

/// A person's mesh is only points. A file needs triangles, and any will do.
void mesh_add_triangles(Arena *arena, Mesh *mesh);

#define FOOT_TIP 0.2f
#define HEAD_TOP 1.8f

/// Writes that scene as a GLB in the scratch folder.
void keyframe_file(Arena *arena, const char *name, TestBody body, const ClipSpec *specs, int count);

/// `keyframe_file(arena, "a.glb", ADULT, SPECS({"Walk", SPEC_CYCLE, .speed = 1}, {"Idle"}))`
#define SPECS(...) \
    (const ClipSpec[]){__VA_ARGS__}, (int)(sizeof((ClipSpec[]){__VA_ARGS__}) / sizeof(ClipSpec))
#define ADULT ((TestBody){.size = 1})

#endif
