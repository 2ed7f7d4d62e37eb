#include "pipeline/page.h"

#include "support/text.h"

#include <stdarg.h>
#include <stdlib.h>

static void start_line(Page *page)
{
    fprintf(page->stream, "%s\n%*s", page->is_first ? "" : ",", 2 * page->depth, "");
    page->is_first = false;
}

void page_put(Page *page, const char *format, ...)
{
    start_line(page);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(page->stream, format, arguments);
    va_end(arguments);
}

void page_begin(Page *page, const char *opening)
{
    page_put(page, "%s", opening);
    page->depth++;
    page->is_first = true;
}

void page_end(Page *page, char bracket)
{
    page->depth--;
    if (!page->is_first)
        fprintf(page->stream, "\n%*s", 2 * page->depth, "");
    fputc(bracket, page->stream);
    page->is_first = false;
}

const char *page_quoted(Page *page, const char *text)
{
    return text_json(&page->arena, text);
}

const char *page_number(Page *page, float value)
{
    for (int digits = 6;; digits++) {
        const char *text = arena_format(&page->arena, "%.*g", digits, value);
        if ((float)strtod(text, NULL) == value || digits == 9)
            return text;
    }
}

const char *page_bits(Page *page, uint32_t bits, const char *const *names)
{
    const char *list = "";
    for (int bit = 0; names[bit]; bit++)
        if (bits >> bit & 1)
            list = text_listed(&page->arena, list, page_quoted(page, names[bit]));
    return arena_format(&page->arena, "[%s]", list);
}
