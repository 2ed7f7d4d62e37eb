#include "core/rig/joint_name.h"

#include "retarget/same_body.h"

#include <string.h>

/// A joint name's stem, cut into words.
typedef struct Words {
    char text[NAME_STEM_SIZE];
    bool starts[NAME_STEM_SIZE]; ///< Whether a word starts here; also true just past the last.
    size_t length;
} Words;

/// The first row that matches wins, so "LeftHandIndex1" is a finger and "foot_toe" a toe.
static const struct {
    Bone bone;
    const char *words;
} BONE_WORDS[] = {
    {BONE_THUMB, "thumb"},
    {BONE_INDEX, "index"},
    {BONE_MIDDLE, "middle mid"},
    {BONE_LITTLE, "little pinky pinkie"},
    {BONE_RING, "ring"},
    {BONE_TOES, "toe toes toebase ball"},
    {BONE_FOOT, "foot ankle"},
    {BONE_HAND, "hand wrist"},
    {BONE_LOWER_LEG, "lowerleg lowleg leglower shin calf knee tibia"},
    {BONE_UPPER_LEG, "upperleg upleg legupper thigh femur"},
    {BONE_LOWER_ARM, "lowerarm lowarm armlower forearm elbow radius"},
    {BONE_UPPER_ARM, "arm upperarm uparm humerus shldr bicep"},
    {BONE_HEAD, "head"},
    {BONE_NECK, "neck lowerneck upperneck"},
    {BONE_HIPS, "hips hip pelvis"},
};

static const char TWIST_WORDS[] = "twist roll foretwist";
static const char CONTROL_WORDS[] =
    "ik fk ctrl control mch org tweak pole target effector socket slot handslot weapon prop heel";
static const char END_WORDS[] = "end nub leaf tip top site";

// These character tests are ASCII only, whatever the locale.

static bool is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

static bool is_lower(char c)
{
    return (c >= 'a' && c <= 'z') || (c & 0x80);
}

static bool is_number(char c)
{
    return c >= '0' && c <= '9';
}

/// The length of the word that starts here, or zero at punctuation. "LHipJoint2" is "L", "Hip", "Joint" and
/// "2".
static size_t word_length(const char *at)
{
    size_t length = 0;
    while (is_number(at[length]))
        length++;
    if (length > 0)
        return length;
    while (is_upper(at[length]))
        length++;
    if (length > 1)
        return is_lower(at[length]) ? length - 1 : length;
    while (is_lower(at[length]))
        length++;
    return length;
}

/// Whether any of a list's entries, separated by spaces, is a run of whole words.
static bool has_any(const Words *words, const char *list)
{
    for (size_t length = 0; *list; list += length + (list[length] == ' ')) {
        length = strcspn(list, " ");
        for (size_t at = 0; at + length <= words->length; at++)
            if (words->starts[at] && words->starts[at + length] &&
                memcmp(words->text + at, list, length) == 0)
                return true;
    }
    return false;
}

static void add_word(Words *words, const char *word, size_t length)
{
    if (words->length + length >= NAME_STEM_SIZE)
        return;
    words->starts[words->length] = true;
    for (size_t i = 0; i < length; i++)
        words->text[words->length++] = (char)(is_upper(word[i]) ? word[i] - 'A' + 'a' : word[i]);
    words->starts[words->length] = true;
}

static Bone bone_in(const Words *words)
{
    for (size_t row = 0; row < sizeof BONE_WORDS / sizeof BONE_WORDS[0]; row++)
        if (has_any(words, BONE_WORDS[row].words))
            return BONE_WORDS[row].bone;
    return BONE_COUNT;
}

/// How many letters at the start of a word name a side: "left", "L", or the first of "lfemur" but not of
/// "leg".
static size_t side_length(const char *start, size_t length, Side *side)
{
    static const char *const SIDE_WORDS[SIDE_COUNT] = {"left", "right"};
    Words word = {0};
    add_word(&word, start, length);
    if (word.text[0] != 'l' && word.text[0] != 'r')
        return 0;
    const Side named = word.text[0] == 'l' ? SIDE_LEFT : SIDE_RIGHT;
    Words rest = {0};
    add_word(&rest, start + 1, length - 1);
    size_t letters = strlen(SIDE_WORDS[named]);
    if (strncmp(word.text, SIDE_WORDS[named], letters) != 0)
        letters = length == 1 || bone_in(&rest) != BONE_COUNT;
    if (letters > 0)
        *side = named;
    return letters;
}

JointName joint_name_parse(const char *name)
{
    JointName parsed = {.side = SIDE_COUNT};
    Words words = {0};
    for (const char *at = joint_name_without_namespace(name); *at;) {
        const size_t length = word_length(at);
        const size_t skipped = length > 0 ? side_length(at, length, &parsed.side) : 0;
        add_word(&words, at + skipped, length - skipped);
        at += length > 0 ? length : 1;
    }
    parsed.is_leg = has_any(&words, "leg");
    parsed.is_twist = has_any(&words, TWIST_WORDS);
    parsed.is_control = has_any(&words, CONTROL_WORDS);
    parsed.is_end = has_any(&words, END_WORDS);
    parsed.bone = bone_in(&words);
    memcpy(parsed.stem, words.text, sizeof parsed.stem);
    return parsed;
}
