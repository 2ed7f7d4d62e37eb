#include "core/analysis/clip_name.h"

#include "base/memory.h"

#include <ctype.h>
#include <stdlib.h>

enum {
    SHORTEST_STEM = 3 ///< The fewest letters in a word that may take an ending or run into another.
};

/// The words of the default names that exporters give a clip.
static const char GENERIC_WORDS[] = "take mixamo com layer base armature action animation anim clip scene "
                                    "unreal default untitled stack track nla motion rig root skeleton";

/// The vocabulary of clip names. Each row's words are separated by spaces.
static const struct {
    const char *words;
    uint32_t says;
    float left;
    float forward;
} VOCABULARY[] = {
    {"idle breath breathe", SAYS_IDLE, 0, 0},
    {"stand", SAYS_STAND, 0, 0},
    {"walk stroll march limp", SAYS_WALK, 0, 0},
    {"jog trot", SAYS_JOG, 0, 0},
    {"run", SAYS_RUN, 0, 0},
    {"sprint", SAYS_SPRINT, 0, 0},
    {"crouch duck squat clf", SAYS_CROUCH, 0, 0},
    {"sneak stealth", SAYS_SNEAK, 0, 0},
    {"strafe sidestep sideways", SAYS_STRAFE, 0, 0},
    {"backpedal", SAYS_STRAFE, 0, -1},
    {"start begin enter takeoff", SAYS_START, 0, 0},
    {"stop end halt skid brake", SAYS_STOP, 0, 0},
    {"exit", SAYS_STOP | SAYS_AFTER, 0, 0},
    {"after", SAYS_AFTER, 0, 0},
    {"accel accelerate acceleration accent", SAYS_ACCENT, 0, 0},
    {"transition shuffle", SAYS_TRANSITION, 0, 0},
    {"quick", SAYS_QUICK, 0, 0},
    {"impulse", SAYS_IMPULSE, 0, 0},
    {"vault mantle hurdle traversal traverse", SAYS_GESTURE | SAYS_TRAVERSAL, 0, 0},
    {"pivot plant", SAYS_PIVOT, 0, 0},
    {"turn rotate", SAYS_TURN, 0, 0},
    {"to into", SAYS_TO, 0, 0},
    {"jump", SAYS_JUMP, 0, 0},
    {"fall air airborne midair", SAYS_FALL, 0, 0},
    {"land impact touchdown", SAYS_LAND, 0, 0},
    {"roll", SAYS_ROLL, 0, 0},
    {"break fidget variation", SAYS_BREAK, 0, 0},
    {"down", SAYS_DOWN, 0, 0},
    {"heavy hard", SAYS_HEAVY, 0, 0},
    {"loop cycle", SAYS_LOOP, 0, 0},
    {"forward fwd fw front f n north", 0, 0, 1},
    {"backward back bwd bw bk reverse b s south", 0, 0, -1},
    {"left lt l w west", 0, 1, 0},
    {"right rt r e east", 0, -1, 0},
    {"fl lf nw", 0, 1, 1},
    {"fr rf ne", 0, -1, 1},
    {"bl lb sw", 0, 1, -1},
    {"br rb se", 0, -1, -1},
    {"attack punch kick jab slash stab chop slice strike combo shoot shot fire reload throw hit hurt damage "
     "death die dying dead pick pickup interact use open wave cheer dodge dash flip backflip frontflip "
     "get getup standup spawn equip draw taunt emote victory consume pose tpose apose bind "
     "additive tilt lean grab yes no nod agree shake hello thumb clap salute",
     SAYS_GESTURE, 0, 0},
    {"swim tread fly levitate float hover glide climb ladder hang ledge edge wall slide crawl prone sit seat "
     "lie lying lay sleep kneel meditate drive ride dance push pull jacks stair skip hop",
     SAYS_ACTIVITY, 0, 0},
    {"sword rifle pistol gun bow shield melee ranged spell magic torch axe staff spear knife weapon armed "
     "aim "
     "hold carry box fight combat battle",
     SAYS_ITEM, 0, 0},
    {"fast slow rm ip in place inplace locomotion loco movement move third person thirdperson unarmed "
     "neutral normal "
     "basic standard regular mm mf male female man woman human humanoid character player up full light soft "
     "ground foot lfoot rfoot side diagonal around and",
     0, 0, 0},
    {GENERIC_WORDS, 0, 0, 0},
};

/// Whether a word is a stem, or that with an English ending: "runs", "running", "strafing", "crouched".
static bool is_form_of(const char *word, size_t length, const char *stem, size_t stem_length)
{
    static const char *const ENDINGS[] = {"", "s", "es", "ing", "ed"};
    const char last = stem[stem_length - 1];
    for (int i = 0; i < (stem_length < SHORTEST_STEM ? 1 : COUNT_OF(ENDINGS)); i++) {
        const size_t ending = strlen(ENDINGS[i]);
        if (length <= ending || strncmp(word + length - ending, ENDINGS[i], ending) != 0)
            continue;
        size_t body = length - ending;
        if (ending > 1 && body == stem_length + 1 && word[stem_length] == last)
            body--;
        const bool drops_e = ending > 1 && last == 'e' && body + 1 == stem_length;
        if ((body == stem_length || drops_e) && strncmp(word, stem, body) == 0)
            return true;
    }
    return false;
}

static bool is_listed(const char *list, const char *word, size_t length)
{
    for (const char *stem = list; *stem; stem += strspn(stem, " ")) {
        const size_t stem_length = strcspn(stem, " ");
        if (is_form_of(word, length, stem, stem_length))
            return true;
        stem += stem_length;
    }
    return false;
}

/// A word's row in the vocabulary, or -1.
static int look_up(const char *word, size_t length)
{
    for (int row = 0; row < COUNT_OF(VOCABULARY); row++)
        if (is_listed(VOCABULARY[row].words, word, length))
            return row;
    return -1;
}

static void note_row(ClipName *name, int row, const char *word, size_t length)
{
    if (VOCABULARY[row].says & SAYS_OTHER && !(name->says & SAYS_OTHER))
        memcpy(name->other, word, length);
    name->says |= VOCABULARY[row].says;
    name->unknown_words += (VOCABULARY[row].says & SAYS_SPECIAL) != 0;
    name->left = VOCABULARY[row].left != 0 ? VOCABULARY[row].left : name->left;
    name->forward = VOCABULARY[row].forward != 0 ? VOCABULARY[row].forward : name->forward;
}

/// Notes a known word, or several that run together as in "walkforward". Returns false for any other.
static bool note_word(ClipName *name, const char *word)
{
    const size_t length = strlen(word);
    for (size_t head = length; head == length || head >= SHORTEST_STEM; head--) {
        const int row = look_up(word, head);
        if (row >= 0 &&
            (head == length || (length - head >= SHORTEST_STEM && note_word(name, word + head)))) {
            note_row(name, row, word, head);
            return true;
        }
    }
    return false;
}

/// Bytes past ASCII are letters of some other alphabet.
static bool is_letter(unsigned char byte)
{
    return isalpha(byte) || byte > 127;
}

/// Copies the next word or number in lower case, and gives what follows it; NULL if there is none.
static const char *next_word(const char *text, char word[NAME_WORD_SIZE])
{
    const unsigned char *at = (const unsigned char *)text;
    while (*at && !is_letter(*at) && !isdigit(*at))
        at++;
    int length = 0;
    for (bool goes_on = *at; goes_on; at++) {
        if (length < NAME_WORD_SIZE - 1)
            word[length++] = (char)tolower(*at);
        const bool capital_follows = isupper(at[1]) && (!isupper(*at) || islower(at[2]));
        goes_on = isdigit(*at) ? isdigit(at[1]) : is_letter(at[1]) && !capital_follows;
    }
    word[length] = 0;
    return length ? (const char *)at : NULL;
}

static const char *past_armature(const char *name)
{
    const char *bar = strchr(name, '|');
    return bar ? bar + 1 : name;
}

ClipName clip_name_read(const char *text)
{
    ClipName name = {0};
    char word[NAME_WORD_SIZE];
    for (text = next_word(past_armature(text), word); text; text = next_word(text, word)) {
        const long number = strtol(word, NULL, 10);
        if (number > 0 && number <= 180 && number % 45 == 0)
            name.degrees = (float)number;
        if (!isdigit((unsigned char)word[0]) && !note_word(&name, word))
            name.unknown_words += word[1] != 0;
    }
    return name;
}

bool clip_name_has(const char *name, const char *words)
{
    char word[NAME_WORD_SIZE];
    for (name = next_word(past_armature(name), word); name; name = next_word(name, word))
        if (is_listed(words, word, strlen(word)))
            return true;
    return false;
}

bool clip_name_is_generic(const char *name)
{
    char word[NAME_WORD_SIZE];
    for (name = next_word(past_armature(name), word); name; name = next_word(name, word))
        if (!isdigit((unsigned char)word[0]) && !is_listed(GENERIC_WORDS, word, strlen(word)))
            return false;
    return true;
}
