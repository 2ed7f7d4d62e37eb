#include "formats/common/scanner.h"

#include "formats/io/encoding.h"

#include <float.h>
#include <string.h>
#include <strings.h>

static bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

static bool is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_punctuation(char c)
{
    return c == '{' || c == '}' || c == ':';
}

static bool ends_word(const Scanner *scanner, const char *at)
{
    return is_space(*at) || at == scanner->end || is_punctuation(*at);
}

Scanner scanner_start(Bytes text)
{
    const char *start = (const char *)text.data;
    return (Scanner){start, start + text.size, 1};
}

bool scanner_skip_space(Scanner *scanner)
{
    const char *at = scanner->at;
    for (; is_space(*at); at++)
        scanner->line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    scanner->at = at;
    return at < scanner->end;
}

bool scanner_accept(Scanner *scanner, const char *word)
{
    const size_t length = strlen(word);
    if (!scanner_skip_space(scanner) || strncasecmp(scanner->at, word, length) != 0)
        return false;
    if (!is_punctuation(word[0]) && !ends_word(scanner, scanner->at + length))
        return false;
    scanner->at += length;
    return true;
}

static double take_sign(const char **at)
{
    const char sign = **at;
    *at += sign == '-' || sign == '+';
    return sign == '-' ? -1 : 1;
}

/// Appends digits to a whole number, and says how many there were.
static int take_digits(const char **at, double *number)
{
    const char *start = *at;
    for (; is_digit(**at); ++*at)
        *number = *number * 10 + (**at - '0');
    return (int)(*at - start);
}

static double times_power_of_ten(double number, double exponent)
{
    const int largest = 400; // Past the range of a double.
    const double size = exponent < 0 ? -exponent : exponent;
    double power = 1;
    double factor = 10;
    for (int bits = size < largest ? (int)size : largest; bits; bits >>= 1) {
        power *= bits & 1 ? factor : 1;
        factor *= factor;
    }
    return exponent < 0 ? number / power : number * power;
}

bool scanner_number(Scanner *scanner, double *number)
{
    scanner_skip_space(scanner);
    const char *at = scanner->at;
    const double sign = take_sign(&at);
    double digits = 0;
    const int whole_places = take_digits(&at, &digits);
    at += *at == '.';
    const int decimal_places = take_digits(&at, &digits);
    if (whole_places + decimal_places == 0)
        return false;
    double exponent = 0;
    if (*at == 'e' || *at == 'E') {
        at++;
        const double exponent_sign = take_sign(&at);
        if (take_digits(&at, &exponent) == 0)
            return false;
        exponent *= exponent_sign;
    }
    const double size = times_power_of_ten(digits, exponent - decimal_places);
    if (!ends_word(scanner, at) || !(size <= FLT_MAX))
        return false;
    *number = sign * size;
    scanner->at = at;
    return true;
}

const char *scanner_name(Scanner *scanner, Arena *arena)
{
    scanner_skip_space(scanner);
    const char *start = scanner->at;
    const char *end = start;
    while (*end && !is_line_end(*end) && !(*end == '{' && is_space(end[1])))
        end++;
    scanner->at = end;
    while (end > start && is_space(end[-1]))
        end--;
    return encoding_decode_name(arena, start, (size_t)(end - start));
}

/// Names the faults that are hard to see in a word.
static const char *hint_for(const char *word)
{
    const char *comma = strchr(word, ',');
    if (comma && is_digit(comma[1]))
        return "; numbers need a decimal point, and spaces between them";
    return strstr(word, "\xC2\xA0") ? "; replace its no-break spaces with plain ones" : "";
}

bool scanner_expected(Scanner *scanner, const char *expected, amble_error *error)
{
    if (!scanner_skip_space(scanner))
        return FAIL(error, "line %d: the file ends where %s should be; it may be cut short", scanner->line,
                    expected);
    char word[33] = "";
    const char *at = scanner->at;
    for (size_t i = 0; i + 1 < sizeof word && at + i < scanner->end && !is_space(at[i]); i++)
        word[i] = at[i] ? at[i] : '?';
    return FAIL(error, "line %d: expected %s, but found \"%s\"%s", scanner->line, expected, word,
                hint_for(word));
}
