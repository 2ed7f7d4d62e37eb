#include "base/spelling.h"

/// Longer names are compared by their beginnings.
enum {
    LONGEST = 63
};

static int lower(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static int smaller(int a, int b)
{
    return a < b ? a : b;
}

/// Levenshtein's distance, one row at a time.
static int edit_distance(const char *a, const char *b)
{
    int row[LONGEST + 1] = {0};
    int width = 0;
    for (; width < LONGEST && b[width]; width++)
        row[width + 1] = width + 1;
    for (int i = 0; i < LONGEST && a[i]; i++) {
        int diagonal = row[0]++;
        for (int j = 0; j < width; j++) {
            const int replaced = diagonal + (lower(a[i]) != lower(b[j]));
            diagonal = row[j + 1];
            row[j + 1] = smaller(replaced, smaller(row[j], row[j + 1]) + 1);
        }
    }
    return row[width];
}

void spelling_offer(Spelling *spelling, const char *known)
{
    const int distance = edit_distance(spelling->given, known);
    if (!spelling->nearest || distance < spelling->distance) {
        spelling->nearest = known;
        spelling->distance = distance;
    }
}
