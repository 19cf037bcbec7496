#include "platform/hostfile.h"

#include "base/lines.h"
#include "base/text.h"

#include <string.h>

static bool read_setting(const char *text, size_t key_length, char sign, int64_t *count)
{
    text += key_length + strspn(text + key_length, " \t");
    return *text == sign && text_to_integer(text + 1, 1, MAX_RANKS, count);
}

/* Reads what follows a host's name. As in Open MPI, max_slots stands in for missing slots. */
static bool read_slots(const char *rest, int64_t *slots)
{
    char *text = text_trim(text_copy(rest));
    char *bound = strcasestr(text, "max_slots") ? strcasestr(text, "max_slots")
                                                : strcasestr(text, "max-slots");
    bool valid = true;
    if (bound) {
        valid = read_setting(bound, strlen("max_slots"), '=', slots);
        *bound = '\0';
    }
    if (valid && strncasecmp(text, "slots", strlen("slots")) == 0)
        valid = read_setting(text, strlen("slots"), '=', slots);
    else if (valid && *text)
        valid = read_setting(text, 0, ':', slots);
    memory_free(text);
    return valid;
}

static bool read_line(struct hostfile *hostfile, char *line, struct place where, struct diag *diag)
{
    size_t name_length = strcspn(line, ": \t");
    int64_t slots = 1;
    if (name_length == 0 || !read_slots(line + name_length, &slots)) {
        diag_error(diag, where, "\"%.200s\" is not a host with its slots", line);
        return diag_hint(diag, "write name, name:4 or name slots=4, with 1 to %d slots", MAX_RANKS);
    }
    if (name_length > MAX_NAME_BYTES)
        return diag_error(diag, where, "a host's name may have at most %d bytes", MAX_NAME_BYTES);
    if (hostfile->entries.count == MAX_RANKS)
        return diag_error(diag, where, "a hostfile may list at most %d hosts", MAX_RANKS);
    line[name_length] = '\0';
    vector_push(&hostfile->entries,
                (struct hostfile_entry){text_copy(line), (int)slots, where.line, -1});
    return true;
}

bool hostfile_read(struct hostfile *hostfile, FILE *file, struct diag *diag)
{
    struct place whole = {hostfile->name, 0};
    struct line_reader lines = {file, "hostfile", diag, whole};
    for (char *line = NULL; (line = line_reader_next(&lines, "#"));)
        if (!read_line(hostfile, line, lines.where, diag))
            return false;
    return !lines.has_failed &&
           (hostfile->entries.count > 0 || diag_error(diag, whole, "the hostfile names no host"));
}

static bool refuse_host(const struct platform *platform, const struct hostfile *hostfile,
                        const struct hostfile_entry *entry, struct diag *diag)
{
    diag_error(diag, (struct place){hostfile->name, entry->line},
               "the platform has no host \"%.200s\"", entry->name);
    return diag_hint(diag, "the nearest is \"%s\"; its hosts go from %s to %s",
                     platform_nearest_name(platform, entry->name, true).text,
                     platform_host_name(platform, 0).text,
                     platform_host_name(platform, platform->hosts - 1).text);
}

bool hostfile_find_hosts(struct hostfile *hostfile, const struct platform *platform,
                         struct diag *diag)
{
    vector_each (entry, &hostfile->entries) {
        entry->host = platform_find_host(platform, entry->name);
        if (entry->host < 0)
            return refuse_host(platform, hostfile, entry, diag);
    }
    return true;
}

void hostfile_destroy(struct hostfile *hostfile)
{
    vector_each (entry, &hostfile->entries)
        memory_free(entry->name);
    vector_free(&hostfile->entries);
}
