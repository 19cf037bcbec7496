#include "platform/xml.h"

#include <ctype.h>
#include <errno.h>
#include <expat.h>
#include <string.h>
#include <sys/stat.h>

enum { CHUNK_BYTES = 65536, MAX_FILE_BYTES = 1 << 30 };

struct reader {
    XML_Parser parser;
    struct builder builder;
    const char *name;
    struct diag *diag;
    bool failed;
};

static struct place current_place(const struct reader *reader)
{
    return (struct place){reader->name, (long)XML_GetCurrentLineNumber(reader->parser)};
}

static void stop(struct reader *reader)
{
    reader->failed = true;
    XML_StopParser(reader->parser, XML_FALSE);
}

static void open_element(void *data, const XML_Char *name, const XML_Char **attributes)
{
    struct reader *reader = data;
    struct element element = {name, attributes, current_place(reader), reader->diag};
    if (!reader->failed && !builder_open(&reader->builder, &element))
        stop(reader);
}

static void add_text(void *data, const XML_Char *text, int bytes)
{
    struct reader *reader = data;
    if (!reader->failed && builder_takes_text(&reader->builder))
        builder_add_text(&reader->builder, text, (size_t)bytes, current_place(reader).line);
}

static void close_element(void *data, const XML_Char *name)
{
    (void)name;
    struct reader *reader = data;
    /* A stopped parser still reports the end of an empty element. */
    if (!reader->failed && !builder_close(&reader->builder, current_place(reader), reader->diag))
        stop(reader);
}

/* Left unread, it would silently take a part of the platform with it. */
static int refuse_entity(XML_Parser parser, const XML_Char *context, const XML_Char *base,
                         const XML_Char *system_id, const XML_Char *public_id)
{
    (void)context;
    (void)base;
    (void)public_id;
    struct reader *reader = XML_GetUserData(parser);
    diag_error(reader->diag, current_place(reader), "the external entity \"%s\" is not read",
               system_id);
    diag_hint(reader->diag, "put its contents in this file");
    reader->failed = true;
    return XML_STATUS_ERROR;
}

static bool refuse_size(const struct reader *reader)
{
    diag_error(reader->diag, (struct place){reader->name, 0}, "a platform may take at most 1 GiB");
    return diag_hint(reader->diag, "a <cluster> describes any number of like hosts in one line");
}

static const char *way_out(enum XML_Error error, bool is_ascii)
{
    if (error == XML_ERROR_UNKNOWN_ENCODING || error == XML_ERROR_INCORRECT_ENCODING || !is_ascii)
        return "save the file as UTF-8, or declare its encoding as UTF-16 or ISO-8859-1; quotes "
               "and blanks between attributes must be plain ones";
    switch (error) {
    case XML_ERROR_TAG_MISMATCH:
        return "an element above is still open: end it with /> or with its own closing tag";
    case XML_ERROR_NO_ELEMENTS:
        return "the file is empty, or ends before </platform>";
    case XML_ERROR_MISPLACED_XML_PI:
        return "nothing may come before <?xml, not even a blank line or a comment";
    case XML_ERROR_SYNTAX:
        return "a platform is XML that starts with <platform>, or a script whose name ends in .lua";
    default:
        return "attributes are written name=\"value\", once each; & and < in a value are &amp; and "
               "&lt;, and a comment cannot hold --";
    }
}

/* The chunk is the last one that was parsed, and starts at that offset of the file. */
static void refuse_syntax(const struct reader *reader, const char *chunk, size_t bytes,
                          size_t offset)
{
    enum { MOST_SHOWN = 40 };
    enum XML_Error error = XML_GetErrorCode(reader->parser);
    size_t start = (size_t)XML_GetCurrentByteIndex(reader->parser) - offset;
    const char *text = chunk + (start < bytes ? start : bytes);
    int shown = 0;
    while (shown < MOST_SHOWN && text + shown < chunk + bytes && text[shown] >= ' ' &&
           text[shown] <= '~')
        shown++;
    diag_error(reader->diag, current_place(reader), "malformed XML at column %lu: %s%s%.*s",
               XML_GetCurrentColumnNumber(reader->parser) + 1, XML_ErrorString(error),
               shown > 0 ? ": " : "", shown, text);
    diag_hint(reader->diag, "%s", way_out(error, start >= bytes || isascii((unsigned char)*text)));
}

static bool parse(struct reader *reader, FILE *file)
{
    struct stat status;
    if (fileno(file) >= 0 && fstat(fileno(file), &status) == 0 && status.st_size > MAX_FILE_BYTES)
        return refuse_size(reader);
    size_t total = 0;
    for (bool at_end = false; !at_end;) {
        void *chunk = XML_GetBuffer(reader->parser, CHUNK_BYTES);
        if (!chunk)
            panic("out of memory while reading %s", reader->name);
        size_t bytes = fread(chunk, 1, CHUNK_BYTES, file);
        if (ferror(file))
            return diag_error(reader->diag, (struct place){reader->name, 0},
                              "cannot read the platform: %s", strerror(errno));
        if ((total += bytes) > MAX_FILE_BYTES)
            return refuse_size(reader);
        at_end = bytes < CHUNK_BYTES;
        if (XML_ParseBuffer(reader->parser, (int)bytes, at_end) == XML_STATUS_OK)
            continue;
        if (!reader->failed)
            refuse_syntax(reader, chunk, bytes, total - bytes);
        return false;
    }
    return true;
}

bool platform_read_xml(struct platform *platform, FILE *file, struct source source,
                       struct diag *diag)
{
    struct reader reader = {XML_ParserCreate(NULL), {platform, source}, source.name, diag, false};
    if (!reader.parser)
        panic("out of memory while reading %s", source.name);
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, open_element, close_element);
    XML_SetCharacterDataHandler(reader.parser, add_text);
    XML_SetExternalEntityRefHandler(reader.parser, refuse_entity);
    bool valid = parse(&reader, file);
    builder_destroy(&reader.builder);
    XML_ParserFree(reader.parser);
    return valid;
}
