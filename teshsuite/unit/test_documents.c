/* The pieces of pages, tables and output files. */
#include "base/text.h"
#include "report/axis.h"
#include "report/csv.h"
#include "report/output_file.h"
#include "report/plot.h"
#include "unit.h"

#include <dirent.h>
#include <stdlib.h>
#include <unistd.h>

static char written[1 << 16];

static FILE *open_written(void)
{
    return fmemopen(written, sizeof written, "w");
}

TEST(quantities_take_the_nearest_unit)
{
    assert_string_equal(quantity_text(12.5e-6, QUANTITY_SECONDS).text, "12.5 µs");
    assert_string_equal(quantity_text(0.9999, QUANTITY_SECONDS).text, "1 s");
    assert_string_equal(quantity_text(86400, QUANTITY_SECONDS).text, "86,400 s");
    assert_string_equal(quantity_text(65536, QUANTITY_BYTES).text, "64 KiB");
    assert_string_equal(quantity_text(1.25e9, QUANTITY_BANDWIDTH).text, "1.25 GB/s");
    assert_string_equal(quantity_text(-1048576, QUANTITY_NUMBER).text, "-1,048,576");
    assert_string_equal(quantity_text(0.0123, QUANTITY_SHARE).text, "1.2 %");
}

TEST(a_spreadsheet_runs_no_field)
{
    struct csv csv = {open_written()};
    const char *texts[] = {"=1+1", " @x", "-5", "a,\"b\"", "'q", NULL};
    for (size_t i = 0; i < LENGTH(texts); i++)
        csv_text(&csv, texts[i]);
    csv_end_row(&csv);
    csv_number(&csv, 0x1p40);
    csv_number(&csv, NAN);
    csv_number(&csv, 0.25);
    fclose(csv.stream);
    assert_string_equal(written, "'=1+1,' @x,-5,\"a,\"\"b\"\"\",''q,\n1099511627776,,0.25");
}

TEST(any_range_gets_a_few_ticks_inside_it)
{
    uint64_t seed = 1;
    for (int i = 0; i < 4000; i++) {
        double low = (1 + draw(&seed, 1000)) * pow(10, draw(&seed, 30) - 18);
        double high = low * pow(10, draw(&seed, 120) / 10.0);
        struct axis axis = axis_covering(low, high, i & 1, i & 2);
        assert_in_range(axis.tick_count, 1, 13);
        assert_true(axis.low <= low && axis.high >= high);
        for (int tick = 1; tick < axis.tick_count; tick++)
            assert_true(axis.ticks[tick] > axis.ticks[tick - 1]);
    }
    struct axis decades = axis_covering(1, 1000, true, false);
    assert_near(axis_position(&decades, 10), 1.0 / 3, 1e-6);
}

TEST(names_in_a_plot_stay_text_and_a_bad_point_leaves_a_gap)
{
    const char *name = "<b>&\"";
    const struct plot_point points[] = {{0, 1}, {1, 0}, {2, NAN}, {3, 8}};
    const struct plot_series series = {name, points, LENGTH(points)};
    FILE *page = open_written();
    html_begin(page, name, name);
    plot_write(page, &(struct plot){name, {name, .names = &name, 1}, {.is_log = true}, &series, 1});
    html_end(page);
    fclose(page);
    assert_null(strstr(written, "<b>"));
    assert_null(strstr(written, "nan"));
    assert_contains(written, "&#60;b&#62;&#38;&#34;");
}

static int files_in(const char *folder)
{
    DIR *listing = opendir(folder);
    int count = 0;
    while (readdir(listing))
        count++;
    closedir(listing);
    return count - 2;
}

static int first_byte(const char *path)
{
    FILE *file = fopen(path, "r");
    int byte = fgetc(file);
    fclose(file);
    return byte;
}

TEST(an_output_appears_whole_or_not_at_all)
{
    char folder[] = "/tmp/maquette-test-XXXXXX";
    char *path = text_format("%s/out", mkdtemp(folder));
    struct output_file file;
    struct diag diag = {0};
    for (int byte = 'a'; byte <= 'b'; byte++) {
        assert_true(output_open(&file, path, &diag));
        fputc(byte, file.stream);
        assert_true(output_commit(&file, &diag));
    }
    assert_true(output_open(&file, path, &diag));
    fputc('c', file.stream);
    fflush(file.stream);
    assert_int_equal(first_byte(path), 'b');
    output_discard(&file);
    assert_int_equal(first_byte(path), 'b');
    assert_int_equal(files_in(folder), 1);

    assert_false(output_open(&file, folder, &diag));
    assert_contains(diag.text, "Is a directory");
    unlink(path);
    rmdir(folder);
    assert_false(output_open(&file, path, &diag));
    assert_contains(diag.text, "No such file");
    assert_true(output_open(&file, "/dev/full", &diag));
    fputc('a', file.stream);
    assert_false(output_commit(&file, &diag));
    assert_contains(diag.text, "No space left");
    diag_clear(&diag);
    memory_free(path);
}

TEST_GROUP("documents", CASE(quantities_take_the_nearest_unit), CASE(a_spreadsheet_runs_no_field),
           CASE(any_range_gets_a_few_ticks_inside_it),
           CASE(names_in_a_plot_stay_text_and_a_bad_point_leaves_a_gap),
           CASE(an_output_appears_whole_or_not_at_all))
