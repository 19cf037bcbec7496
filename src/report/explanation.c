#include "report/explanation.h"

enum { MOST_ROWS = 100, MOST_LINES = 3 };

#define SECONDS_OF(key, heading)                                                                   \
    {                                                                                              \
        key, heading, QUANTITY_SECONDS                                                             \
    }

static const char *const part_names[PATH_PARTS] = {"computation", "latency", "bandwidth",
                                                   "contention",  "other",   "sleep"};
static const struct column part_columns[] = {{"part", "Part", .is_text = true}, TOTAL_COLUMNS};
static const struct column site_columns[] = {
    SITE_COLUMNS,
    SECONDS_OF("computation", "Computation before it"),
    SECONDS_OF("communication", "Communication"),
    TOTAL_COLUMNS,
};
static const struct column link_columns[] = {
    {"link", "Link", .is_text = true},
    SECONDS_OF("bandwidth", "Bandwidth"),
    SECONDS_OF("contention", "Contention"),
    TOTAL_COLUMNS,
};

static void add_split(struct table *table, double seconds, bool is_first, bool is_second,
                      double whole)
{
    table_number(table, is_first ? seconds : 0);
    table_number(table, is_second ? seconds : 0);
    table_total(table, seconds, whole);
}

static void add_line(struct findings *findings, const struct table *table, size_t row,
                     const char *what)
{
    const struct value *total = &table_row(table, row)[table->width - 2];
    text_append(&findings->explanation, "  %6s  %.3e s  %s\n",
                quantity_text(total[1].number, QUANTITY_SHARE).text, total[0].number, what);
}

static void describe_sites(struct table *sites, struct findings *findings)
{
    for (size_t i = 0; i < table_rows(sites) && i < MOST_LINES; i++) {
        const struct value *row = table_row(sites, i);
        if (i == 0)
            text_append(&findings->explanation, "Call sites that matter most:\n");
        char *what = text_format("%s%s%s", row[0].text, *row[1].text ? " in " : "", row[1].text);
        if (row[2].number > 0)
            text_append(&what, " (%s is computation)",
                        quantity_text(row[2].number / row[4].number, QUANTITY_SHARE).text);
        add_line(findings, sites, i, what);
        memory_free(what);
    }
}

static void describe_links(struct table *links, struct findings *findings)
{
    for (size_t i = 0; i < table_rows(links) && i < MOST_LINES; i++) {
        const struct value *row = table_row(links, i);
        if (i == 0)
            text_append(&findings->explanation, "Links that matter most:\n");
        char *what = text_copy(row[0].text);
        if (row[2].number > 0)
            text_append(&what, " (%s is contention)",
                        quantity_text(row[2].number / row[3].number, QUANTITY_SHARE).text);
        add_line(findings, links, i, what);
        memory_free(what);
    }
}

void explanation_describe(const ledger_entries *totals, int last_rank, const struct stream *stream,
                          struct findings *findings)
{
    struct table *parts = FINDINGS_TABLE(
        findings, "critical_path", "Critical path",
        "The chain of computations and messages that ends with the last rank. Its parts add up to "
        "the simulated time.",
        part_columns);
    struct table *sites =
        FINDINGS_TABLE(findings, "critical_sites", "Call sites on the critical path",
                       "A message counts for the call that set it going.", site_columns);
    struct table *links = FINDINGS_TABLE(
        findings, "critical_links", "Links on the critical path",
        "A message counts for the link of its route that had the most to carry meanwhile.",
        link_columns);

    double whole = stream->sim->now;
    double seconds[PATH_PARTS] = {0};
    vector_each (entry, totals) {
        enum path_part part = entry->account & ((1 << PART_BITS) - 1);
        uint32_t site = (uint32_t)entry->account >> PART_BITS;
        uint32_t link = (uint32_t)(entry->account >> 32);
        seconds[part] += entry->seconds;
        if (site > 0) {
            table_site(sites, stream->sites.items[site - 1]);
            add_split(sites, entry->seconds, part == PART_COMPUTATION,
                      part != PART_COMPUTATION && part != PART_SLEEP, whole);
        }
        if (part == PART_BANDWIDTH || part == PART_CONTENTION) {
            table_text(links, link == NO_LINK ? "links that are not shared"
                                              : platform_link_name(stream->platform, link).text);
            add_split(links, entry->seconds, part == PART_BANDWIDTH, part == PART_CONTENTION,
                      whole);
        }
    }

    text_append(&findings->explanation, "The critical path, which ends in rank %d:\n", last_rank);
    for (size_t part = 0; part < PATH_PARTS; part++) {
        table_text(parts, part_names[part]);
        table_total(parts, seconds[part], whole);
        if (part < PART_OTHER || seconds[part] > 0)
            add_line(findings, parts, part,
                     part == PART_OTHER ? "other time in MPI: overheads, polls, disks"
                                        : part_names[part]);
    }
    table_rank_totals(sites, MOST_ROWS);
    table_rank_totals(links, MOST_ROWS);
    describe_sites(sites, findings);
    describe_links(links, findings);
}
