// Text FBX. A record is a name and a colon, values with commas between them, and perhaps children in braces.
// An array is written `*3 { a: 1,2,3 }`, and a comment runs from a semicolon to the end of its line.
#include "formats/fbx/syntax.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define SPACES " \t\r\n\f\v"

typedef struct Parser {
    Arena *arena;
    FbxFile *file;
    amble_error *error;
    const char *at;
} Parser;

static Bytes between(const char *start, const char *end)
{
    return (Bytes){(const unsigned char *)start, (size_t)(end - start)};
}

/// Moves past spaces, commas and comments.
static const char *next_token(const char *at)
{
    for (at += strspn(at, SPACES ","); *at == ';'; at += strspn(at, SPACES ","))
        at += strcspn(at, "\r\n");
    return at;
}

static const char *word_end(const char *at)
{
    return at + strcspn(at, SPACES ",;:{}\"\x1A");
}

/// Not a number unless the whole word is one: old exporters write "1.#QNAN".
static double word_number(const char *word, const char *end)
{
    char *number_end;
    const double number = strtod(word, &number_end);
    return number_end == end ? number : NAN;
}

static FbxValue word_value(const char *word, const char *end)
{
    char *integer_end;
    const int64_t integer = strtoll(word, &integer_end, 10);
    if (integer_end == end)
        return (FbxValue){.kind = FBX_INTEGER, .integer = integer};
    // A lone letter stands for its character, as in "Shading: Y".
    if (end == word + 1)
        return (FbxValue){.kind = FBX_INTEGER, .integer = *word};
    return (FbxValue){.kind = FBX_REAL, .real = word_number(word, end)};
}

/// Takes all that lies between the next opening mark and the closing one.
static bool take_enclosed(Parser *parser, char opening, char closing, Bytes *inside)
{
    const char *start = strchr(parser->at, opening);
    const char *end = start ? strchr(start + 1, closing) : NULL;
    if (!end)
        return FAIL(parser->error, "a closing %c is missing; the file may be cut short, so export it again",
                    closing);
    *inside = between(start + 1, end);
    parser->at = end + 1;
    return true;
}

static bool parse_value(Parser *parser, FbxValue *value)
{
    const char *start = parser->at;
    if (*start == '"' || *start == '*') {
        value->kind = *start == '"' ? FBX_STRING : FBX_ARRAY;
        return take_enclosed(parser, *start == '"' ? '"' : '{', *start == '"' ? '"' : '}', &value->bytes);
    }
    parser->at = word_end(start);
    *value = word_value(start, parser->at);
    return true;
}

static bool starts_value(const char *at)
{
    const char *end = word_end(at);
    return *at == '"' || (end > at && *end != ':');
}

static bool parse_children(Parser *parser, int depth, FbxRecord *parent);

static bool parse_record(Parser *parser, int depth, FbxRecord *record)
{
    const char *colon = word_end(parser->at);
    if (colon == parser->at || *colon != ':')
        return FAIL(parser->error, "expected a name and a colon, but found \"%.*s\"",
                    int_clamp((int)(colon - parser->at), 1, 32), parser->at);
    record->name = between(parser->at, colon);
    record->stored = between(colon + 1, colon + 1);
    for (parser->at = next_token(colon + 1); starts_value(parser->at); parser->at = next_token(parser->at)) {
        if (!fbx_count_item(parser->file, depth, parser->error) ||
            !parse_value(parser, ARENA_PUSH(parser->arena, record->values, record->value_count)))
            return false;
        record->stored = between(colon + 1, parser->at);
    }
    record->has_scope = *parser->at == '{';
    if (!record->has_scope)
        return true;
    parser->at++;
    return parse_children(parser, depth + 1, record);
}

/// Reads to the closing brace; or at the top level to the end, which DOS marks with a Ctrl-Z.
static bool parse_children(Parser *parser, int depth, FbxRecord *parent)
{
    for (;;) {
        parser->at = next_token(parser->at);
        if (*parser->at == 0 || *parser->at == '\x1A')
            return depth == 0 ||
                   FAIL(parser->error,
                        "the file ends inside a record; it may be cut short, so export it again");
        if (depth > 0 && *parser->at == '}') {
            parser->at++;
            return true;
        }
        if (!fbx_count_item(parser->file, depth, parser->error) ||
            !parse_record(parser, depth, ARENA_PUSH(parser->arena, parent->children, parent->child_count)))
            return false;
    }
}

static int line_of(const char *start, const char *end)
{
    int line = 1;
    for (const char *at = start; at < end; at++)
        line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    return line;
}

bool fbx_text_parse(Arena *arena, FbxFile *file, amble_error *error)
{
    const char *start = (const char *)file->bytes.data;
    Parser parser = {arena, file, error, start};
    const char *zero = start + strlen(start);
    if (zero + 1 < start + file->bytes.size && zero[1] != 0)
        return FAIL(error, "line %d: it has a zero byte, which text cannot; export it again",
                    line_of(start, zero));
    const bool parsed = parse_children(&parser, 0, &file->root);
    const FbxRecord *version = fbx_child(fbx_child(&file->root, "FBXHeaderExtension"), "FBXVersion");
    file->version = (int)fbx_integer(version, 0, 0);
    return parsed || FAIL_AT(error, "line %d", line_of(start, parser.at));
}

bool fbx_text_unpack(Arena *arena, Bytes stored, FbxArray *array, amble_error *error)
{
    const char *end = (const char *)stored.data + stored.size;
    const char *colon = memchr(stored.data, ':', stored.size);
    for (const char *at = colon ? next_token(colon + 1) : end; at < end; at = next_token(word_end(at))) {
        if (word_end(at) == at)
            return FAIL(error, "expected a number, but found \"%c\"", *at);
        if (array->count == FBX_MAX_ARRAY)
            return FAIL(error, "it is past the limit of %d numbers", FBX_MAX_ARRAY);
        *ARENA_PUSH(arena, array->numbers, array->count) = word_number(at, word_end(at));
    }
    return true;
}

static void write_value(FILE *stream, const FbxValue *value)
{
    if (value->kind == FBX_NUMBERS) {
        fprintf(stream, "*%d {\na: ", value->numbers.count);
        for (int i = 0; i < value->numbers.count; i++)
            fprintf(stream, "%s%.9g", i > 0 ? "," : "", value->numbers.numbers[i]);
        fputs("\n}", stream);
    } else if (value->kind == FBX_STRING) {
        fprintf(stream, "\"%.*s\"", (int)value->bytes.size, value->bytes.data);
    } else {
        fprintf(stream, "%" PRId64, value->integer);
    }
}

void fbx_text_write(FILE *stream, const FbxRecord *root)
{
    for (int i = 0; i < root->child_count; i++) {
        const FbxRecord *record = &root->children[i];
        fprintf(stream, "%.*s:", (int)record->name.size, record->name.data);
        if (record->stored.data)
            fwrite(record->stored.data, 1, record->stored.size, stream);
        for (int value = 0; !record->stored.data && value < record->value_count; value++) {
            fputs(value > 0 ? ", " : " ", stream);
            write_value(stream, &record->values[value]);
        }
        fputs(record->has_scope ? " {\n" : "\n", stream);
        fbx_text_write(stream, record);
        fputs(record->has_scope ? "}\n" : "", stream);
    }
}
