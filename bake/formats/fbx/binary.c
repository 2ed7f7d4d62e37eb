// Binary FBX. All numbers are little-endian. After the header come the records, each of which is:
//
//     the offset of its end, the count of its values, their size    4 bytes each, or 8 from version 7500
//     its name                                                      a byte of length, and the characters
//     its values                                                    each a type letter, and its data
//     its children, if it has a scope                               records, and then one that is all zeros
#include "formats/common/read_options.h"
#include "formats/fbx/syntax.h"

#include <string.h>
#include <zlib.h>

static const char MAGIC[] = "Kaydara FBX Binary  \0\x1A"; // Its own final zero says little-endian.

enum {
    HEADER_SIZE = sizeof MAGIC + 4,
    ARRAY_HEADER_SIZE = 13 ///< The type letter; then the count, whether it is deflated, and the stored size.
};

static int offset_size(int version)
{
    return version >= 7500 ? 8 : 4;
}

/// The size of a record's header, up to its name's characters.
static size_t record_header_size(int version)
{
    return 3 * (size_t)offset_size(version) + 1;
}

static uint64_t load_unsigned(const unsigned char *bytes, int size)
{
    uint64_t number = 0;
    while (size--)
        number = number << 8 | bytes[size];
    return number;
}

/// The size of a number by its type letter, or 0. An array's letter is its numbers', in lower case.
static int number_size(int type)
{
    static const char letters[] = "BCZYIFLD";
    static const int sizes[] = {1, 1, 1, 2, 4, 4, 8, 8};
    const char *letter = memchr(letters, type, sizeof letters - 1);
    return letter ? sizes[letter - letters] : 0;
}

static int element_type(int array_type)
{
    return array_type - 'a' + 'A';
}

typedef union Wide {
    uint64_t bits;
    double real;
} Wide;

static FbxValue load_number(const unsigned char *bytes, int type, int size)
{
    const Wide wide = {load_unsigned(bytes, size)};
    const union {
        uint32_t bits;
        float real;
    } narrow = {(uint32_t)wide.bits};
    if (type == 'F' || type == 'D')
        return (FbxValue){.kind = FBX_REAL, .real = type == 'F' ? narrow.real : wide.real};
    const uint64_t sign = (uint64_t)1 << int_max(8 * size - 1, 0);
    return (FbxValue){.kind = FBX_INTEGER, .integer = (int64_t)((wide.bits ^ sign) - sign)};
}

typedef struct Parser {
    Arena *arena;
    FbxFile *file;
    amble_error *error;
    size_t at;
    uint64_t inflated_size; ///< The total size that the deflated arrays so far will unpack to.
} Parser;

/// Takes the next bytes, if they lie before the end of whatever holds them.
static bool take(Parser *parser, uint64_t size, size_t end, Bytes *bytes)
{
    if (size > end - parser->at)
        return FAIL(parser->error,
                    "the data ends too soon; the file is cut short or damaged, so export it again");
    *bytes = (Bytes){parser->file->bytes.data + parser->at, (size_t)size};
    parser->at += bytes->size;
    return true;
}

/// An array stays packed until it is wanted, but what it would unpack to is held to the limit now.
static bool parse_array(Parser *parser, size_t end, Bytes type, FbxValue *value)
{
    Bytes header;
    Bytes data;
    if (!take(parser, ARRAY_HEADER_SIZE - 1, end, &header) ||
        !take(parser, load_unsigned(header.data + 8, 4), end, &data))
        return false;
    const uint64_t size = load_unsigned(header.data, 4) * (uint64_t)number_size(element_type(*type.data));
    const uint64_t is_deflated = load_unsigned(header.data + 4, 4);
    if (is_deflated > 1 || (!is_deflated && size != data.size))
        return FAIL(parser->error, "an array is damaged; export the file again");
    parser->inflated_size += is_deflated * size;
    *value = (FbxValue){.kind = FBX_ARRAY, .bytes = {type.data, ARRAY_HEADER_SIZE + data.size}};
    return parser->inflated_size <= MAX_DECOMPRESSED_BYTES ||
           FAIL(parser->error, "its arrays are past the limit of %d MiB when decompressed",
                MAX_DECOMPRESSED_BYTES >> 20);
}

static bool parse_value(Parser *parser, size_t end, FbxValue *value)
{
    Bytes type;
    Bytes data;
    if (!take(parser, 1, end, &type))
        return false;
    if (*type.data == 'S' || *type.data == 'R') {
        value->kind = FBX_STRING;
        return take(parser, 4, end, &data) && take(parser, load_unsigned(data.data, 4), end, &value->bytes);
    }
    if (number_size(element_type(*type.data)) > 0)
        return parse_array(parser, end, type, value);
    const int size = number_size(*type.data);
    if (size == 0)
        return FAIL(parser->error, "a value is of no known type; the file is damaged, so export it again");
    if (!take(parser, (uint64_t)size, end, &data))
        return false;
    *value = load_number(data.data, *type.data, size);
    return true;
}

static bool parse_children(Parser *parser, size_t end, int depth, FbxRecord *parent);

static bool parse_record(Parser *parser, Bytes header, size_t parent_end, int depth, FbxRecord *record)
{
    const int width = offset_size(parser->file->version);
    const uint64_t end = load_unsigned(header.data, width);
    Bytes whole;
    const size_t start = parser->at;
    if (!take(parser, end - start, parent_end, &whole))
        return false;
    parser->at = start;
    if (!take(parser, header.data[3 * width], end, &record->name) ||
        !take(parser, load_unsigned(header.data + 2 * width, width), end, &record->stored))
        return false;
    const size_t values_end = parser->at;
    parser->at -= record->stored.size;
    for (uint64_t left = load_unsigned(header.data + width, width); left > 0; left--)
        if (!fbx_count_item(parser->file, depth, parser->error) ||
            !parse_value(parser, values_end, ARENA_PUSH(parser->arena, record->values, record->value_count)))
            return false;
    parser->at = values_end;
    record->has_scope = values_end < end;
    if (!parse_children(parser, end, depth + 1, record))
        return false;
    parser->at = end;
    return true;
}

static bool parse_children(Parser *parser, size_t end, int depth, FbxRecord *parent)
{
    const int version = parser->file->version;
    while (parser->at < end) {
        Bytes header;
        if (!take(parser, record_header_size(version), end, &header))
            return false;
        if (load_unsigned(header.data, offset_size(version)) == 0)
            break;
        if (!fbx_count_item(parser->file, depth, parser->error) ||
            !parse_record(parser, header, end, depth,
                          ARENA_PUSH(parser->arena, parent->children, parent->child_count)))
            return false;
    }
    return true;
}

bool fbx_is_binary(Bytes bytes)
{
    return strncmp((const char *)bytes.data, MAGIC, strlen("Kaydara FBX Binary")) == 0;
}

bool fbx_binary_parse(Arena *arena, FbxFile *file, amble_error *error)
{
    Parser parser = {.arena = arena, .file = file, .error = error};
    Bytes header;
    if (!take(&parser, HEADER_SIZE, file->bytes.size, &header))
        return false;
    if (memcmp(header.data, MAGIC, sizeof MAGIC) != 0)
        return FAIL(error, "its header is damaged, or it is big-endian; export it again");
    file->version = (int)load_number(header.data + sizeof MAGIC, 'I', 4).integer;
    return parse_children(&parser, file->bytes.size, 0, &file->root) || FAIL_AT(error, "byte %zu", parser.at);
}

bool fbx_binary_unpack(Arena *arena, Bytes stored, FbxArray *array, amble_error *error)
{
    const int type = element_type(*stored.data);
    const int size = number_size(type);
    const size_t count = load_unsigned(stored.data + 1, 4);
    if (count > FBX_MAX_ARRAY)
        return FAIL(error, "it is past the limit of %d numbers", FBX_MAX_ARRAY);
    const unsigned char *data = stored.data + ARRAY_HEADER_SIZE;
    if (load_unsigned(stored.data + 5, 4) && count > 0) {
        uLongf inflated_size = count * size;
        unsigned char *inflated = ARENA_ARRAY(arena, unsigned char, inflated_size);
        if (uncompress(inflated, &inflated_size, data, stored.size - ARRAY_HEADER_SIZE) != Z_OK ||
            inflated_size != count * size)
            return FAIL(error, "its compressed data is damaged; export the file again");
        data = inflated;
    }
    *array = (FbxArray){ARENA_ARRAY(arena, double, count), (int)count};
    for (size_t i = 0; i < count; i++) {
        const FbxValue value = load_number(data + i * size, type, size);
        array->numbers[i] = value.kind == FBX_REAL ? value.real : (double)value.integer;
    }
    return true;
}

static void put_unsigned(FILE *stream, uint64_t number, size_t size)
{
    for (; size > 0; size--, number >>= 8)
        fputc((int)(number & 0xFF), stream);
}

static void write_numbers(FILE *stream, FbxArray array)
{
    fputc('d', stream);
    put_unsigned(stream, (uint64_t)array.count, 4);
    put_unsigned(stream, false, 4);
    put_unsigned(stream, 8 * (uint64_t)array.count, 4);
    for (int i = 0; i < array.count; i++)
        put_unsigned(stream, (Wide){.real = array.numbers[i]}.bits, 8);
}

static void write_value(FILE *stream, const FbxValue *value)
{
    if (value->kind == FBX_NUMBERS) {
        write_numbers(stream, value->numbers);
    } else if (value->kind == FBX_STRING) {
        fputc('S', stream);
        put_unsigned(stream, value->bytes.size, 4);
        fwrite(value->bytes.data, 1, value->bytes.size, stream);
    } else {
        fputc('L', stream);
        put_unsigned(stream, (uint64_t)value->integer, 8);
    }
}

/// A record's header is written last, when its sizes are known.
static void write_children(FILE *stream, int version, const FbxRecord *parent)
{
    const size_t width = (size_t)offset_size(version);
    for (int i = 0; i < parent->child_count; i++) {
        const FbxRecord *record = &parent->children[i];
        const long start = ftell(stream);
        put_unsigned(stream, 0, 3 * width);
        put_unsigned(stream, record->name.size, 1);
        fwrite(record->name.data, 1, record->name.size, stream);
        const long values_start = ftell(stream);
        if (record->stored.data)
            fwrite(record->stored.data, 1, record->stored.size, stream);
        for (int value = 0; !record->stored.data && value < record->value_count; value++)
            write_value(stream, &record->values[value]);
        const long values_end = ftell(stream);
        if (record->has_scope)
            write_children(stream, version, record);
        const long end = ftell(stream);
        fseek(stream, start, SEEK_SET);
        put_unsigned(stream, (uint64_t)end, width);
        put_unsigned(stream, (uint64_t)record->value_count, width);
        put_unsigned(stream, (uint64_t)(values_end - values_start), width);
        fseek(stream, end, SEEK_SET);
    }
    put_unsigned(stream, 0, record_header_size(version));
}

void fbx_binary_write(FILE *stream, int version, const FbxRecord *root)
{
    fwrite(MAGIC, 1, sizeof MAGIC, stream);
    put_unsigned(stream, (uint64_t)version, 4);
    write_children(stream, version, root);
}
