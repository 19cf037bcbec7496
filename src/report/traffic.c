#include "report/traffic.h"

#include "kernel/network.h"
#include "report/bands.h"
#include "report/html.h"

enum { MOST_BANDS = 128, SIZE_CLASSES = 64, MOST_LINKS = 20 };

struct volume {
    double messages, bytes;
};

struct traffic {
    struct listener listener;
    const struct stream *stream;
    struct bands bands;
    struct volume *matrix; /* sender after sender */
    struct volume *links;
    VECTOR(uint32_t) used_links;
    struct volume sizes[SIZE_CLASSES]; /* by the number of bits in the size */
};

#define VOLUME_COLUMNS                                                                             \
    {"messages", "Messages"},                                                                      \
    {                                                                                              \
        "bytes", "Bytes", QUANTITY_BYTES                                                           \
    }

static struct volume *volume_between(const struct traffic *self, int from, int to)
{
    return &self->matrix[from * (self->bands.count + 1) + to];
}

static inline void add(struct volume *volume, double bytes)
{
    volume->messages++;
    volume->bytes += bytes;
}

static void hear_transfer(struct listener *listener, const struct transfer *transfer)
{
    struct traffic *self = CONTAINER_OF(listener, struct traffic, listener);
    double bytes = (double)transfer->bytes;
    add(volume_between(self, band_of(&self->bands, transfer->from),
                       band_of(&self->bands, transfer->to)),
        bytes);
    add(&self->sizes[transfer->bytes ? 64 - __builtin_clzl((uint64_t)transfer->bytes) : 0], bytes);
    each_crossing (crossing, transfer) {
        if (crossing->weight < FORWARD_WEIGHT) /* it is only on the way back */
            continue;
        struct volume *link = &self->links[crossing->link];
        if (UNLIKELY(link->messages == 0))
            vector_push(&self->used_links, crossing->link);
        add(link, bytes * (int)(crossing->weight * (1 / FORWARD_WEIGHT) + 0.01F));
    }
}

static void table_volume(struct table *table, const struct volume *volume)
{
    table_number(table, volume->messages);
    table_number(table, volume->bytes);
}

/* Each shade stands for half of the one before, or for less if the last. */
static const char *const shades[] = {"#0b2e6b", "#14499c", "#2468c4", "#4289dc",
                                     "#6ba7e8", "#93c0f0", "#b5d4f5", "#cfe3f8"};

static int shade_of(const struct volume *volume, double most)
{
    int shade = 0;
    while (shade < (int)LENGTH(shades) - 1 && volume->bytes <= most / (2 << shade))
        shade++;
    return volume->messages > 0 ? shade : -1;
}

static void draw_shade(FILE *page, const struct traffic *self, int bands, int shade, double most)
{
    fprintf(page, "<path stroke=\"%s\" d=\"", shades[shade]);
    for (int from = 0; from < bands; from++) {
        for (int to = 0, start = 0; to <= bands; to++) {
            if (to < bands && shade_of(volume_between(self, from, to), most) == shade)
                continue;
            if (to > start)
                fprintf(page, "M%d %dh%d", start, from, to - start);
            start = to + 1;
        }
    }
    fputs("\"/>\n", page);
}

static void draw_matrix(FILE *page, const void *subject)
{
    enum { SIDE = 512, LEFT = 76, TOP = 40, RIGHT = 24, MOST_LABELS = 8 };
    const struct traffic *self = subject;
    int bands = bands_in_use(&self->bands, (int)self->stream->ranks.count);
    double most = 0;
    for (int i = 0; i < bands * bands; i++)
        most = max_double(most, volume_between(self, i / bands, i % bands)->bytes);
    double cell = min_double((double)SIDE / bands, 48);
    double side = cell * bands;
    fprintf(page,
            "<figure><svg role=\"img\" width=\"%.0f\" viewBox=\"0 0 %.0f %.0f\">"
            "<text x=\"%.0f\" y=\"12\" text-anchor=\"middle\">to rank</text>"
            "<text transform=\"translate(14 %.0f)rotate(-90)\" text-anchor=\"middle\">from rank"
            "</text><path class=\"grid\" d=\"M%d %dh%gv%gh-%gz\"/>\n",
            LEFT + side + RIGHT, LEFT + side + RIGHT, TOP + side + 1, LEFT + side / 2,
            TOP + side / 2, LEFT, TOP, side, side, side);
    int stride = bands > MOST_LABELS ? 2 * floor_power_of_two((bands - 1) / MOST_LABELS) : 1;
    for (int band = 0; band < bands; band += stride)
        fprintf(page,
                "<text x=\"%.0f\" y=\"%d\" text-anchor=\"middle\">%d</text>"
                "<text x=\"%d\" y=\"%.0f\" text-anchor=\"end\">%d</text>\n",
                LEFT + (band + 0.5) * cell, TOP - 6, band_start(&self->bands, band), LEFT - 6,
                TOP + (band + 0.5) * cell + 4, band_start(&self->bands, band));
    fprintf(page, "<g shape-rendering=\"crispEdges\" transform=\"translate(%d %g)scale(%g)\">",
            LEFT, TOP + cell / 2, cell);
    for (int shade = 0; shade < (int)LENGTH(shades); shade++)
        draw_shade(page, self, bands, shade, most);
    fputs("</g></svg><ul class=\"legend\">", page);
    for (int shade = 0; shade < (int)LENGTH(shades) && (shade == 0 || most >= 1 << shade);
         shade++) {
        char *label = text_format("≤ %s", quantity_text(most / (1 << shade), QUANTITY_BYTES).text);
        html_swatch(page, shades[shade], label);
        memory_free(label);
    }
    fputs("</ul></figure>\n", page);
}

static void describe_matrix(const struct traffic *self, struct findings *findings)
{
    static const struct column columns[] = {{"from"}, {"to"}, VOLUME_COLUMNS};
    findings_number(findings, "traffic_band", NULL, 1 << self->bands.shift, QUANTITY_NUMBER);
    char *note = text_copy("Bytes sent, with the messages inside collectives.");
    if (self->bands.shift > 0)
        text_append(&note, " A row or a column stands for %d ranks.", 1 << self->bands.shift);
    struct table *table = FINDINGS_TABLE(findings, "traffic", "Who sends to whom", note, columns);
    table->draw = draw_matrix;
    table->subject = self;
    for (int from = 0; from <= self->bands.count; from++) {
        for (int to = 0; to <= self->bands.count; to++) {
            if (volume_between(self, from, to)->messages == 0)
                continue;
            table_number(table, band_start(&self->bands, from));
            table_number(table, band_start(&self->bands, to));
            table_volume(table, volume_between(self, from, to));
        }
    }
}

static void describe_links(const struct traffic *self, struct findings *findings)
{
    static const struct column columns[] = {{"link", "Link", .is_text = true},
                                            {"bandwidth", "Bandwidth", QUANTITY_BANDWIDTH},
                                            VOLUME_COLUMNS,
                                            {"use", "Use", QUANTITY_SHARE}};
    const struct platform *platform = self->stream->platform;
    struct table *table = FINDINGS_TABLE(
        findings, "links", "Busiest links",
        "Use is the share of the run that a link's bytes would take at its bandwidth.", columns);
    double least = -1;
    vector_each (link, &self->used_links) {
        double bandwidth = platform_link_kind(platform, *link)->bandwidth;
        double use = self->links[*link].bytes / bandwidth / self->stream->sim->now;
        if (use <= least)
            continue;
        table_text(table, platform_link_name(platform, *link).text);
        table_number(table, bandwidth);
        table_volume(table, &self->links[*link]);
        table_number(table, use);
        if (table_rows(table) == 2 * (size_t)MOST_LINKS) {
            table_rank(table, table->width - 1, MOST_LINKS);
            least = vector_last(&table->cells).number;
        }
    }
    table_rank(table, table->width - 1, MOST_LINKS);
}

static void describe_sizes(const struct traffic *self, struct findings *findings)
{
    static const struct column columns[] = {
        {"at_least", "From", QUANTITY_BYTES},
        {"below", "To below", QUANTITY_BYTES},
        VOLUME_COLUMNS,
        {"share_of_messages", "Share of the messages", QUANTITY_SHARE},
        {"share_of_bytes", "Share of the bytes", QUANTITY_SHARE},
    };
    struct volume all = {0};
    for (int bits = 0; bits < SIZE_CLASSES; bits++) {
        all.messages += self->sizes[bits].messages;
        all.bytes += self->sizes[bits].bytes;
    }
    findings_number(findings, "messages", "Messages", all.messages, QUANTITY_NUMBER);
    findings_number(findings, "bytes", "Sent", all.bytes, QUANTITY_BYTES);
    struct table *table = FINDINGS_TABLE(findings, "message_sizes", "Message sizes", NULL, columns);
    for (int bits = 0; bits < SIZE_CLASSES; bits++) {
        const struct volume *class = &self->sizes[bits];
        if (class->messages == 0)
            continue;
        table_number(table, (double)(UINT64_C(1) << bits >> 1));
        table_number(table, (double)(UINT64_C(1) << bits));
        table_volume(table, class);
        table_number(table, class->messages / all.messages);
        table_number(table, class->bytes / max_double(all.bytes, 1));
    }
}

static bool finish(struct listener *listener, struct findings *findings, struct diag *diag)
{
    (void)diag;
    const struct traffic *self = CONTAINER_OF(listener, struct traffic, listener);
    describe_matrix(self, findings);
    describe_links(self, findings);
    describe_sizes(self, findings);
    return true;
}

struct listener *traffic_create(struct stream *stream, size_t link_count)
{
    struct traffic *self = memory_zeroed(1, sizeof *self);
    self->listener = (struct listener){.transferred = hear_transfer, .finish = finish};
    self->stream = stream;
    self->bands = bands_for(stream->first_ranks, MOST_BANDS);
    size_t side = (size_t)self->bands.count + 1;
    self->matrix = memory_zeroed(side * side, sizeof *self->matrix);
    self->links = memory_map(link_count * sizeof *self->links, PAGES_SPARSE);
    return &self->listener;
}
