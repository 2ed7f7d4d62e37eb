/// One of the user's clips on its way into a pack. Each fact about it is settled once: by the manifest, else
/// by the file, else by its name, else by analysis. Its plan records the answers.
#ifndef AMBLE_CORE_PIPELINE_USER_CLIP_H
#define AMBLE_CORE_PIPELINE_USER_CLIP_H

#include "core/analysis/action_find.h"
#include "core/analysis/classify.h"
#include "core/pipeline/sources.h"

typedef struct UserClip {
    const SourceFile *file;
    ClipPlan *plan;
    ClipName name;
    bool has_given_roles; ///< The manifest lists its roles, even if as none.
    bool is_among_named;  ///< Some clip in its file has a name that says what it is.
    uint32_t game_tags;   ///< The game's own tags that all of its frames have.
    bool is_overlay_pose;
    bool is_set_aside; ///< See user_clips_set_aside.
    Classification classification;
    bool is_searched;     ///< It has no role, but motion matching looks through it.
    FoundActions actions; ///< In a clip that is searched. They are in the arena of its shaped take.
    bool lost_bind_pose;
    int packed; ///< Its index in the pack.
} UserClip;

/// A clip for each of a source file's plans, with their names read.
UserClip *user_clips_of_file(Arena *arena, const SourceFile *file);

/// The planned part of the animation on its own rig, with its loop closed and its root laid, unless that is
/// to be derived. It fills in what the plan left open about those.
bool user_clip_shape(Arena *arena, UserClip *clip, Take *take, amble_error *error);

/// Classifies the clip, and leaves its plan as it was.
bool user_clip_recognise(Arena *arena, UserClip *clip, amble_error *error);

/// Among short takes of raw capture that are named for what they show, keeps those that skip, crawl or carry
/// a box from plain locomotion. If none is plain, that is how the character moves, and all of them stay.
void user_clips_set_aside(UserClip *clips, int count);

/// Whether a clip is raw capture of locomotion, from which other clips may be cut. Call it after analysis.
bool user_clip_is_capture(const UserClip *clip);

/// Finds the contacts and the tags of the shaped take, once it is on the pack's rig, and lays the manifest's
/// over them. It takes those of the plan's roles that play all of it.
bool user_clip_analyse(Arena *arena, UserClip *clip, Take *take, amble_error *error);

/// If a role cannot play the analysed take as it is, gives the copy that it can: the take-off or the landing
/// of a whole jump, or a strafe that goes on a slant, turned square.
bool user_clip_part(Arena *arena, const Take *take, const char **role, Take *part);

#endif
