// Tests of the baker's JSON reader.
#include "core/support/text.h"
#include "formats/json/reader.h"
#include "formats/json/writer.h"
#include "support/program.h"

#include <stdlib.h>

/// Reads a made-up kind of file, and gives the complaint or "".
static const char *complaint(Arena *arena, const char *text)
{
    Document document;
    amble_error error = {""};
    if (document_load(&document, arena, scratch_file(arena, "in.json", text), 1 << 10, &error)) {
        const Field boxes = field_require(field_get(document_root(&document), "boxes"));
        for (int i = 0; i < field_count(boxes); i++) {
            const Field box = field_at(boxes, i);
            float size[3] = {0};
            field_check_keys(box, (const char *[]){"size", "count", "kind", NULL});
            field_floats(field_get(box, "size"), size, 3, 100);
            field_integer(field_get(box, "count"), 0, 0, 9);
            field_choice(field_get(box, "kind"), 0, (const char *[]){"wall", "step", NULL});
        }
        CHECK(document_close(&document) == !error.message[0]);
    }
    return arena_format(arena, "%s", error.message);
}

Test(json, a_complaint_names_the_file_the_location_and_the_cause)
{
    const char *const cases[][2] = {
        {"{}", "in.json: boxes: is missing"},
        {"{\"boxes\": {}}", "boxes: must be a list, not an object"},
        {"{\"boxes\": [{}, {\"Size\": 1}]}", "boxes[1]: unknown key \"Size\"; did you mean \"size\"?"},
        {"{\"boxes\": [{\"size\": [1, 2]}]}", "boxes[0].size: must hold 3 numbers, not 2"},
        {"{\"boxes\": [{\"size\": [1, 1e30, \"x\"]}]}", "boxes[0].size[1]: is 1e+30"},
        {"{\"boxes\": [{\"count\": 1.5}]}", "must be a whole number"},
        {"{\"boxes\": [{\"count\": null}]}", "must be a number, not null"},
        {"{\"boxes\": [{\"kind\": \"stop\"}]}", "did you mean \"step\"?"},
        {"{\n\"boxes\": [],\n}", "line 3, column 1"},
        {"{\"boxes\": [], \"boxes\": []}", "duplicate"},
        {"{\"caf\xe9\": 1}", "UTF-8"},
        {"\xff\xfe{", "UTF-16"},
        {"{\"boxes\": \"\\u0000\"}", "line 1, column 18: text may not hold \\u0000"},
        {"[]", "must hold a JSON object"},
        {"", "is empty"},
    };
    Arena arena = {0};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++)
        CHECK_CONTAINS(complaint(&arena, cases[i][0]), cases[i][1]);
    CHECK_TEXT(complaint(&arena, "\xef\xbb\xbf{\r\n\t\"boxes\": [{\"count\": 2.0}]}\r\n"), "");
    arena_free(&arena);
}

Test(json, any_name_becomes_a_string_and_one_in_utf8_is_unchanged)
{
    Arena arena = {0};
    Random random = {1};
    for (int i = 0; i < 5000; i++) {
        char name[5] = {0};
        for (int j = 0; j < 4; j++)
            name[j] = (char)(1 + random_below(&random, 255));
        json_t *read = json_of_text(name);
        json_t *valid = json_string(name);
        CHECK(read && (!valid || json_equal(read, valid)));
        json_decref(read);
        json_decref(valid);
    }
    CHECK_TEXT(text_printable(&arena, "é\n\033\xc2\x9b\xe9"), "é\\x0a\\x1b\\x9b\\xe9");
    arena_free(&arena);
}

Test(json, a_float_is_printed_briefly_and_reads_back_as_itself)
{
    Arena arena = {0};
    CHECK_TEXT(json_line(&arena, json_pack("[oooo]", json_of_float(0.3f), json_of_float(2),
                                           json_of_float(NAN), json_of_rounded(1.23456, 2))),
               "[0.3, 2, null, 1.23]");
    Random random = {2};
    for (int i = 0; i < 2000; i++) {
        const float value = random_range(&random, -1, 1) * powf(10, random_range(&random, -20, 20));
        CHECK(strtof(json_line(&arena, json_pack("[o]", json_of_float(value))) + 1, NULL) == value);
    }
    arena_free(&arena);
}
