#include "formats/fbx/curve.h"

#include <string.h>

/// The bits of KeyAttrFlags. A key's interpolation leads to the next key.
enum {
    KEY_CONSTANT = 0x2,
    KEY_CUBIC = 0x8,
    KEY_TAKES_NEXT = 0x100, ///< A constant key that jumps to the next key's value at once.
    KEY_TCB = 0x200,        ///< Its tangents come from tension, continuity and bias.
    KEY_USER = 0x400,       ///< Its tangents are stored. With neither this nor TCB they are automatic.
    KEY_FLAT_BESIDE_EQUAL = 0x1000,
    KEY_TIME_INDEPENDENT = 0x2000,
    KEY_NO_OVERSHOOT = 0x4000,
    KEY_WEIGHTED_OUT = 0x1000000,
    KEY_WEIGHTED_NEXT_IN = 0x2000000
};

static const float PLAIN_WEIGHT = 1.0f / 3;

/// A sample this near a stepped key, in seconds, was meant to be on it. Rounding must not cost it a frame.
static const float SAME_TIME = 1e-4f;

typedef struct Tangent {
    float slope;  ///< In units a second.
    float weight; ///< How far its handle reaches, as a fraction of the time to the neighbouring key.
} Tangent;

typedef struct FbxKey {
    float value;
    uint32_t flags;
    Tangent in;
    Tangent out;
} Key;

/// The straight lines from a key to its neighbours. An end key's one line stands for both.
typedef struct Chords {
    float slopes[2]; ///< Before and after.
    float seconds[2];
    bool is_end;
} Chords;

static Chords chords_at(const float *times, const Key *keys, int count, int key)
{
    Chords chords = {0};
    for (int side = 0; side < 2; side++) {
        const int from = key - 1 + side;
        if (from >= 0 && from + 1 < count && times[from + 1] > times[from]) {
            chords.seconds[side] = times[from + 1] - times[from];
            chords.slopes[side] = (keys[from + 1].value - keys[from].value) / chords.seconds[side];
        }
    }
    chords.is_end = chords.seconds[0] == 0 || chords.seconds[1] == 0;
    if (chords.is_end)
        chords.slopes[0] = chords.slopes[1] = chords.slopes[0] + chords.slopes[1];
    return chords;
}

/// An automatic tangent. A bias of 100 leans it wholly to the chord after the key, and -100 to the one
/// before.
static float automatic_slope(const Key *key, Chords chords, float bias)
{
    const float before = chords.slopes[0];
    const float after = chords.slopes[1];
    if ((key->flags & KEY_FLAT_BESIDE_EQUAL && (before == 0 || after == 0)) ||
        (key->flags & KEY_NO_OVERSHOOT && chords.is_end))
        return 0;
    const float lateness = chords.is_end ? 0 : chords.seconds[0] / (chords.seconds[0] + chords.seconds[1]);
    float slope = lerp(after, before, lateness); // That of the line through both neighbours.
    if (!(key->flags & KEY_TIME_INDEPENDENT)) {
        const float middle = (before + after) / 2;
        const float lean = (bias > 0 ? after : before) - middle;
        const float strength = fabsf(bias) / 100;
        // Past 500, a bias also steepens the tangent by an amount of its own.
        const float excess = 40 * square(maximum(strength - 5, 0));
        slope = middle + lean * strength + copysignf(excess, fabsf(lean) > 1e-5f ? lean : bias);
    }
    if (!(key->flags & KEY_NO_OVERSHOOT))
        return slope;
    // Neither handle may pass the value of the key that it points to.
    const float sign = copysignf(1, slope);
    const float steepest = minimum(sign * before / maximum(key->in.weight, 1e-6f),
                                   sign * after / maximum(key->out.weight, 1e-6f));
    return sign * minimum(sign * slope, maximum(steepest, 0));
}

/// Kochanek and Bartels's tangents.
static void set_tcb_slopes(Key *key, Chords chords, float tension, float continuity, float bias)
{
    const float scale = (1 - tension) * (chords.is_end ? 1 : 0.5f);
    const float before = chords.seconds[0] > 0 ? scale * (1 + bias) * chords.slopes[0] : 0;
    const float after = chords.seconds[1] > 0 ? scale * (1 - bias) * chords.slopes[1] : 0;
    key->in.slope = before * (1 - continuity) + after * (1 + continuity);
    key->out.slope = before * (1 + continuity) + after * (1 - continuity);
}

/// A key's attribute is four floats: its out slope, the next key's in slope, the weights of those two as
/// 16-bit ten-thousandths, and a velocity that only editors use. A TCB key keeps its three numbers there
/// instead, and an automatic key its bias in place of each slope.
static void set_tangents(Key *key, Chords chords, const float attribute[4])
{
    Key *next = key + 1;
    uint32_t weights;
    memcpy(&weights, &attribute[2], sizeof weights);
    key->out = (Tangent){attribute[0], PLAIN_WEIGHT};
    next->in = (Tangent){attribute[1], PLAIN_WEIGHT};
    if (key->flags & KEY_CONSTANT || !(key->flags & KEY_CUBIC)) {
        key->out.slope = next->in.slope = key->flags & KEY_CONSTANT ? 0 : chords.slopes[1];
        return;
    }
    if (key->flags & KEY_WEIGHTED_OUT)
        key->out.weight = (float)(weights & 0xFFFF) / 10000;
    if (key->flags & KEY_WEIGHTED_NEXT_IN)
        next->in.weight = (float)(weights >> 16) / 10000;
    if (key->flags & KEY_TCB) {
        set_tcb_slopes(key, chords, attribute[0], attribute[1], attribute[2]);
        next->in = (Tangent){0, PLAIN_WEIGHT};
    } else if (!(key->flags & KEY_USER)) {
        key->in.slope = automatic_slope(key, chords, -key->in.slope);
        key->out.slope = automatic_slope(key, chords, key->out.slope);
    }
}

/// From FBX 2012 on, a text file writes each float of an attribute as the integer that has the same bits.
static float attribute_float(const FbxFile *file, double stored)
{
    if (!file->is_text || file->version < 7200 || stored != trunc(stored) || fabs(stored) > UINT32_MAX)
        return fbx_float(stored);
    const uint32_t bits = (uint32_t)(int64_t)stored;
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

/// A curve's arrays. Keys in a row share an attribute and its flags, and `runs` says how many do.
typedef struct Arrays {
    FbxArray ticks, values, flags, attributes, runs;
} Arrays;

static bool read_arrays(Arena *scratch, const FbxFile *file, const FbxRecord *record, Arrays *arrays,
                        amble_error *error)
{
    if (!fbx_array(scratch, file, record, "KeyTime", &arrays->ticks, error) ||
        !fbx_array(scratch, file, record, "KeyValueFloat", &arrays->values, error) ||
        !fbx_array(scratch, file, record, "KeyAttrFlags", &arrays->flags, error) ||
        !fbx_array(scratch, file, record, "KeyAttrDataFloat", &arrays->attributes, error) ||
        !fbx_array(scratch, file, record, "KeyAttrRefCount", &arrays->runs, error))
        return false;
    if (arrays->ticks.count > MAX_KEYS)
        return FAIL(error, "it is past the limit of %d keys; split the clip", MAX_KEYS);
    return arrays->ticks.count == arrays->values.count ||
           FAIL(error, "a curve has %d times for %d values; export it again", arrays->ticks.count,
                arrays->values.count);
}

/// Keys with no attribute are linear.
static void read_tangents(const FbxFile *file, const Arrays *arrays, const float *times, Key *keys)
{
    const int count = arrays->ticks.count;
    keys[0].in.weight = PLAIN_WEIGHT;
    for (int run = 0, key = 0; key < count; run++) {
        const double flags = fbx_array_at(arrays->flags, run, 0);
        float attribute[4];
        for (int i = 0; i < 4; i++)
            attribute[i] = attribute_float(file, fbx_array_at(arrays->attributes, 4 * run + i, 0));
        const double end = key + fbx_array_at(arrays->runs, run, count);
        for (; key < count && key < end; key++) {
            keys[key].flags = fabs(flags) <= UINT32_MAX ? (uint32_t)(int64_t)flags : 0;
            set_tangents(&keys[key], chords_at(times, keys, count, key), attribute);
        }
    }
}

static bool moves(const Key *keys, int count)
{
    for (int key = 1; key < count; key++)
        if (keys[key].value != keys[0].value || keys[key].in.slope != 0 || keys[key - 1].out.slope != 0)
            return true;
    return false;
}

static bool read_keys(Arena *arena, const FbxDocument *document, const Arrays *arrays, FbxCurve *curve,
                      amble_error *error)
{
    const int count = arrays->ticks.count;
    const double start = fbx_array_at(arrays->ticks, 0, 0) / document->ticks_per_second;
    float *times = ARENA_ARRAY(arena, float, count);
    Key *keys = ARENA_ARRAY(arena, Key, count + 1); // The last key's attribute also speaks of a next one.
    for (int key = 0; key < count; key++) {
        const double time = arrays->ticks.numbers[key] / document->ticks_per_second;
        times[key] = fbx_float(time - start);
        keys[key].value = fbx_float(arrays->values.numbers[key]);
        if (!isfinite(times[key] + keys[key].value) || (key > 0 && times[key] < times[key - 1]))
            return FAIL(error, "the key at %g s is out of order, or not a number; export it again", time);
    }
    read_tangents(&document->file, arrays, times, keys);
    const double end = fbx_array_at(arrays->ticks, count - 1, 0) / document->ticks_per_second;
    *curve = (FbxCurve){.end = end,
                        .key_count = moves(keys, count) ? count : int_min(count, 1),
                        .start = start,
                        .times = times,
                        .keys = keys};
    return true;
}

static FbxExtrapolation read_extrapolation(const FbxRecord *record)
{
    const double cycles = fbx_number(fbx_child(record, "Repetition"), 0, -1);
    return (FbxExtrapolation){(int)fbx_integer(fbx_child(record, "Type"), 0, 0),
                              cycles >= 0 ? cycles : INFINITY};
}

bool fbx_curve_read(Arena *arena, const FbxDocument *document, const FbxObject *object, FbxCurve *curve,
                    amble_error *error)
{
    Arena scratch = {0};
    Arrays arrays;
    const bool good = read_arrays(&scratch, &document->file, object->record, &arrays, error) &&
                      read_keys(arena, document, &arrays, curve, error);
    arena_free(&scratch);
    curve->before = read_extrapolation(fbx_child(object->record, "Pre-Extrapolation"));
    curve->after = read_extrapolation(fbx_child(object->record, "Post-Extrapolation"));
    return good;
}

static float bezier(float a, float b, float c, float d, float along)
{
    const float middle = lerp(b, c, along);
    return lerp(lerp(lerp(a, b, along), middle, along), lerp(middle, lerp(c, d, along), along), along);
}

/// A Bézier curve through time and value. Weighted handles bend its time too, so that is solved first.
static float cubic_value(const Key *from, const Key *to, float seconds, float fraction)
{
    float along = fraction;
    if (from->out.weight != PLAIN_WEIGHT || to->in.weight != PLAIN_WEIGHT) {
        along = 0.5f;
        for (int halving = 2; halving < 24; halving++) {
            const bool is_early = bezier(0, from->out.weight, 1 - to->in.weight, 1, along) < fraction;
            along += ldexpf(is_early ? 1 : -1, -halving);
        }
    }
    return bezier(from->value, from->value + from->out.slope * from->out.weight * seconds,
                  to->value - to->in.slope * to->in.weight * seconds, to->value, along);
}

static float interpolate(const FbxCurve *curve, float time)
{
    const float *times = curve->times;
    const int last = curve->key_count - 1;
    if (!(time > times[0] && time < times[last]))
        return curve->keys[time >= times[last] ? last : 0].value;
    const int key = key_before(times, curve->key_count, time);
    const Key *from = &curve->keys[key];
    const Key *to = from + 1;
    if (from->flags & KEY_CONSTANT) {
        const float step = from->flags & KEY_TAKES_NEXT ? times[key] + SAME_TIME : times[key + 1] - SAME_TIME;
        return time > step ? to->value : from->value;
    }
    const float fraction = ramp(time, times[key], times[key + 1]);
    return from->flags & KEY_CUBIC ? cubic_value(from, to, times[key + 1] - times[key], fraction)
                                   : lerp(from->value, to->value, fraction);
}

static bool repeats(FbxExtrapolation extrapolation)
{
    return (extrapolation.mode == 'R' || extrapolation.mode == 'A' || extrapolation.mode == 'M') &&
           extrapolation.cycles >= 1;
}

static float extrapolate(const FbxCurve *curve, float time)
{
    const int last = curve->key_count - 1;
    const bool is_after = time > curve->times[last];
    const FbxExtrapolation extrapolation = is_after ? curve->after : curve->before;
    const int near = is_after ? last : 0;
    const int far = last - near;
    const Key *end = &curve->keys[near];
    const float beyond = time - curve->times[near];
    const float period = curve->times[near] - curve->times[far]; // Negative before the keys, as `beyond` is.
    if (extrapolation.mode == 'K')
        return end->value + (is_after ? end->in : end->out).slope * beyond;
    if (!repeats(extrapolation) || period == 0)
        return end->value;
    const double cycles = fmin(beyond / (double)period, extrapolation.cycles);
    const double whole = fmin(floor(cycles), extrapolation.cycles - 1);
    const bool runs_back = extrapolation.mode == 'M' && fmod(whole, 2) == 0;
    const float phase = (float)(runs_back ? 1 - (cycles - whole) : cycles - whole);
    const float gain = extrapolation.mode == 'A' ? end->value - curve->keys[far].value : 0;
    return interpolate(curve, curve->times[far] + phase * period) + fbx_float(gain * (whole + 1));
}

float fbx_curve_value(const FbxCurve *curve, double time)
{
    const float elapsed = fbx_float(time - curve->start);
    const bool is_beyond = elapsed < -SAME_TIME || elapsed > curve->times[curve->key_count - 1] + SAME_TIME;
    return is_beyond && curve->key_count > 1 ? extrapolate(curve, elapsed) : interpolate(curve, elapsed);
}

double fbx_curve_end(const FbxCurve *curve, double take_end)
{
    const bool goes_on = curve->key_count > 1 && (curve->after.mode == 'K' || repeats(curve->after));
    return goes_on ? fmax(take_end, curve->end) : curve->end;
}

bool fbx_curve_leaps(const FbxCurve *curve, double time, FbxSpan *frames)
{
    const float longest_frame = 1 / 11.0f; // Keys further apart than this were set by hand, and may spin.
    const float elapsed = fbx_float(time - curve->start);
    if (!(elapsed > 0 && elapsed < curve->times[curve->key_count - 1]))
        return false;
    const int key = key_before(curve->times, curve->key_count, elapsed);
    const Key *from = &curve->keys[key];
    *frames = (FbxSpan){curve->start + curve->times[key], curve->start + curve->times[key + 1]};
    return frames->end - frames->start < longest_frame && !(from->flags & KEY_CONSTANT) &&
           fabsf(from[1].value - from->value) > 90;
}
