#include "platform/hostfile.h"

#include "base/text.h"

#include <errno.h>
#include <string.h>

#define UTF8_MARK "\xEF\xBB\xBF"

enum { MAX_LINE_BYTES = 4096 };

/* Reads what follows a host's name. */
static bool read_slots(const char *rest, int64_t *slots)
{
    rest += strspn(rest, " \t");
    const char *keyword_end = text_after(rest, "slots");
    if (keyword_end)
        rest = keyword_end + strspn(keyword_end, " \t");
    else if (!*rest)
        return true;
    return *rest == (keyword_end ? '=' : ':') && text_to_integer(rest + 1, 1, MAX_RANKS, slots);
}

static bool read_line(struct hostfile *hostfile, char *line, struct place where, struct diag *diag)
{
    line[strcspn(line, "#")] = '\0';
    if (!*text_trim(line))
        return true;
    size_t name_length = strcspn(line, ": \t");
    int64_t slots = 1;
    if (name_length == 0 || !read_slots(line + name_length, &slots)) {
        diag_error(diag, where, "\"%.200s\" is not a host with its slots", line);
        return diag_hint(diag, "write name, name:4 or name slots=4, with 1 to %d slots", MAX_RANKS);
    }
    if (hostfile->entries.count == MAX_RANKS)
        return diag_error(diag, where, "a hostfile may list at most %d hosts", MAX_RANKS);
    line[name_length] = '\0';
    vector_push(&hostfile->entries,
                (struct hostfile_entry){text_copy(line), (int)slots, where.line, -1});
    return true;
}

/* Reads up to a line's end of any system. Returns the length, which stops growing at
 * MAX_LINE_BYTES, or -1 after the last line. */
static int next_line(FILE *file, char line[MAX_LINE_BYTES + 1])
{
    int length = 0;
    int byte = 0;
    while (length < MAX_LINE_BYTES && (byte = getc_unlocked(file)) != EOF && byte != '\n' &&
           byte != '\r')
        line[length++] = (char)byte;
    line[length] = '\0';
    if (byte == '\r' && (byte = getc_unlocked(file)) != '\n')
        ungetc(byte, file);
    return byte == EOF && length == 0 ? -1 : length;
}

bool hostfile_read(struct hostfile *hostfile, FILE *file, struct diag *diag)
{
    char line[MAX_LINE_BYTES + 1];
    struct place where = {hostfile->name, 0};
    for (int length = 0; (length = next_line(file, line)) >= 0;) {
        where.line++;
        if (length == MAX_LINE_BYTES || strlen(line) < (size_t)length) {
            diag_error(diag, where, "this line holds a zero byte, or is over %d bytes long",
                       MAX_LINE_BYTES - 1);
            return diag_hint(diag, "save the hostfile as UTF-8 text, with one host per line");
        }
        char *start = line + (text_after(line, UTF8_MARK) ? strlen(UTF8_MARK) : 0);
        if (!read_line(hostfile, start, where, diag))
            return false;
    }
    where.line = 0;
    if (ferror(file))
        return diag_error(diag, where, "cannot read the hostfile: %s", strerror(errno));
    return hostfile->entries.count > 0 || diag_error(diag, where, "the hostfile names no host");
}

static bool refuse_host(const struct platform *platform, const struct hostfile *hostfile,
                        const struct hostfile_entry *entry, struct diag *diag)
{
    const struct cluster *cluster = &platform->clusters.items[0];
    diag_error(diag, (struct place){hostfile->name, entry->line},
               "the platform has no host \"%.200s\"", entry->name);
    return diag_hint(diag, "the hosts of cluster \"%s\" go from %s to %s", cluster->id,
                     cluster_host_name(cluster, 0).text,
                     cluster_host_name(cluster, cluster->hosts - 1).text);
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
