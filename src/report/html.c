#include "report/html.h"

#include "base/text.h"

#include <math.h>

static const char style[] =
    ":root{color-scheme:light dark;--page:#f4f5f7;--card:#fff;--ink:#1c2330;--soft:#5d6778;"
    "--rule:#e2e5ea;--accent:#2f6fd0}\n"
    "@media(prefers-color-scheme:dark){:root{--page:#14171c;--card:#1e232b;--ink:#e6e9ee;"
    "--soft:#9aa4b5;--rule:#343b47;--accent:#6aa3f8}}\n"
    "body{margin:0 auto;max-width:1080px;padding:16px;background:var(--page);color:var(--ink);"
    "font:14px/1.45 system-ui,sans-serif;overflow-wrap:anywhere}\n"
    "section{background:var(--card);border:1px solid var(--rule);border-radius:8px;"
    "padding:16px 20px;margin-bottom:16px}\n"
    "h1{font-size:22px;margin:0}h2{font-size:17px;margin:0 0 4px}h3{font-size:14px;margin:14px 0 "
    "4px}\n"
    "small,footer{display:block;color:var(--soft);font-size:13px;margin-bottom:10px}\n"
    "pre{white-space:pre-wrap;background:var(--page);padding:10px;border-radius:6px}\n"
    "dl{display:inline-block;margin:4px 36px 8px 0}dd{margin:0;font-size:22px;font-weight:600}"
    "dt{color:var(--soft)}\n"
    ".table{max-height:440px;overflow:auto;margin-top:8px}\n"
    "table{border-collapse:collapse;width:100%;font-variant-numeric:tabular-nums}\n"
    "th,td{text-align:left;padding:4px 10px;border-bottom:1px solid var(--rule)}\n"
    "th{position:sticky;top:0;background:var(--card);color:var(--soft);cursor:pointer;"
    "white-space:nowrap}\n"
    "td:first-child{overflow-wrap:normal}.n{text-align:right;white-space:nowrap}\n"
    ".bar{display:inline-block;width:90px;height:9px;margin-left:8px;background:linear-gradient("
    "90deg,var(--accent) var(--to),var(--rule) 0)}\n"
    "figure{margin:12px 0}figcaption{font-weight:600}\n"
    "svg{max-width:100%;height:auto}svg text{fill:var(--soft);font-size:12px}"
    ".grid{stroke:var(--rule);fill:none}\n"
    ".gap{stroke:var(--card);vector-effect:non-scaling-stroke}\n"
    ".legend{display:flex;flex-wrap:wrap;gap:2px 18px;list-style:none;margin:4px 0;padding:0;"
    "font-size:13px}\n"
    ".legend.long{display:grid;grid-template-columns:repeat(auto-fill,minmax(230px,1fr))}\n"
    ".legend svg{vertical-align:middle;margin-right:5px}li[data-series]{cursor:pointer}\n"
    ".faded{opacity:.12}g.off{display:none}li.off{opacity:.35}\n";

static const char script[] =
    "for (const heading of document.querySelectorAll('th')) heading.onclick = () => {\n"
    "  const body = heading.closest('table').tBodies[0], column = heading.cellIndex;\n"
    "  const sign = heading.sign = -(heading.sign || (heading.className ? 1 : -1));\n"
    "  const compare = (a, b) => a.dataset.value && b.dataset.value\n"
    "    ? a.dataset.value - b.dataset.value\n"
    "    : a.textContent.localeCompare(b.textContent, 'en', {numeric: true});\n"
    "  for (const row of [...body.rows].sort((a, b) =>\n"
    "    sign * compare(a.cells[column], b.cells[column]))) body.append(row);\n"
    "};\n"
    "for (const figure of document.querySelectorAll('figure')) {\n"
    "  const parts = [...figure.querySelectorAll('[data-series]')];\n"
    "  for (const part of parts) {\n"
    "    const same = other => other.dataset.series == part.dataset.series;\n"
    "    part.onmouseenter = () => parts.forEach(p => p.classList.toggle('faded', !same(p)));\n"
    "    part.onmouseleave = () => parts.forEach(p => p.classList.remove('faded'));\n"
    "    if (part.tagName == 'LI')\n"
    "      part.onclick = () => parts.filter(same).forEach(p => p.classList.toggle('off'));\n"
    "  }\n"
    "}\n";

void html_text(FILE *page, const char *text)
{
    for (; *text; text++) {
        unsigned char byte = (unsigned char)*text;
        if (byte == '&' || byte == '<' || byte == '>' || byte == '"' || byte == '\'')
            fprintf(page, "&#%d;", byte);
        else
            fputc(byte, page);
    }
}

static void put_element(FILE *page, const char *tag, const char *format, va_list arguments)
{
    char *text = text_vformat(format, arguments);
    fprintf(page, "<%s>", tag);
    html_text(page, text);
    fprintf(page, "</%s>", tag);
    memory_free(text);
}

void html_element(FILE *page, const char *tag, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    put_element(page, tag, format, arguments);
    va_end(arguments);
}

static void begin_section(FILE *page, const char *heading_tag, const char *title, const char *note)
{
    fputs("<section>", page);
    html_element(page, heading_tag, "%s", title);
    html_element(page, "small", "%s", note ? note : "");
    fputc('\n', page);
}

void html_begin(FILE *page, const char *title, const char *note)
{
    fputs("<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">"
          "<meta name=\"viewport\" content=\"width=device-width\">"
          "<link rel=\"icon\" href=\"data:,\">",
          page);
    html_element(page, "title", "%s", title);
    fprintf(page, "\n<style>\n%s</style></head>\n<body>", style);
    begin_section(page, "h1", title, note);
}

void html_section(FILE *page, const char *title, const char *note)
{
    fputs("</section>\n", page);
    begin_section(page, "h2", title, note);
}

void html_end(FILE *page)
{
    fprintf(page, "</section>\n<footer>Maquette %s</footer>\n<script>\n%s</script></body></html>\n",
            MAQUETTE_VERSION, script);
}

void html_figure(FILE *page, const char *label, const char *value)
{
    fputs("<dl>", page);
    html_element(page, "dt", "%s", label);
    html_element(page, "dd", "%s", value);
    fputs("</dl>\n", page);
}

void html_swatch(FILE *page, const char *colour, const char *label)
{
    fprintf(page,
            "<li><svg width=\"12\" height=\"12\"><path fill=\"%s\" d=\"M0 0h12v12H0z\"/></svg>",
            colour);
    html_text(page, label);
}

struct html_table html_table_begin(FILE *page, const char *const *headings, size_t columns)
{
    fputs("<div class=\"table\"><table><thead><tr>", page);
    for (size_t i = 0; i < columns; i++) {
        const char *over_numbers = text_after(headings[i], ">");
        fputs(over_numbers ? "<th class=\"n\">" : "<th>", page);
        html_text(page, over_numbers ? over_numbers : headings[i]);
    }
    fputs("</thead><tbody>", page);
    return (struct html_table){page, columns};
}

static void begin_cell(struct html_table *table)
{
    if (table->cells++ % table->columns == 0)
        fputs("\n<tr>", table->page);
}

void html_cell(struct html_table *table, const char *format, ...)
{
    begin_cell(table);
    va_list arguments;
    va_start(arguments, format);
    put_element(table->page, "td", format, arguments);
    va_end(arguments);
}

void html_cell_quantity(struct html_table *table, double value, enum quantity unit)
{
    begin_cell(table);
    fprintf(table->page, "<td class=\"n\" data-value=\"%.9g\">%s", isnan(value) ? -1 : value,
            quantity_text(value, unit).text);
}

void html_cell_share(struct html_table *table, double share)
{
    html_cell_quantity(table, share, QUANTITY_SHARE);
    fprintf(table->page, "<span class=\"bar\" style=\"--to:%.1f%%\"></span>",
            isnan(share) ? 0 : 100 * share);
}

void html_table_end(struct html_table *table)
{
    fputs("\n</tbody></table></div>\n", table->page);
}
