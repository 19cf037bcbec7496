#include "help.h"

#include "base/command_line.h"
#include "base/presets.h"
#include "smpi/colls/rules.h"

#include <string.h>

enum { WIDTH = 88, INDENT = 6 };

static void print_paragraph(const char *text)
{
    while (*text) {
        int length = (int)strnlen(text, WIDTH - INDENT);
        for (int end = length; text[length] && end > 0 && text[length] != ' '; end--)
            length = text[end] == ' ' ? end : length;
        printf("%*s%.*s\n", INDENT, "", length, text);
        text += length + (text[length] == ' ');
    }
}

static void print_flags(void)
{
    for (const struct flag *flag = launch_flags; flag->name; flag++) {
        if (!flag->help)
            continue;
        printf("  %s%s%s%s%s\n", flag->name, flag->other_name ? ", " : "",
               flag->other_name ? flag->other_name : "", flag->argument ? " " : "",
               flag->argument ? flag->argument : "");
        print_paragraph(flag->help);
    }
}

static void print_options(void)
{
    for (enum option_index index = 0; index < OPTION_COUNT; index++) {
        struct option_help option = config_help(index);
        int length = (int)strcspn(option.keys, " ");
        printf("  %.*s:%s", length, option.keys,
               option.default_text ? option.default_text : "(by model)");
        if (option.keys[length])
            printf("  (also%s)", option.keys + length);
        putchar('\n');
        print_paragraph(option.help);
    }
}

void help_print(void)
{
    puts("usage: smpirun [flags] program [arguments]\n\n"
         "Runs an MPI program on a simulated machine, and tells how long it would take there.\n\n"
         "Flags:");
    print_flags();
    puts("\nOptions, with their defaults. Set them with --cfg=key:value, before or after the\n"
         "program, up to a \"--\":");
    print_options();
    for (const struct preset *preset = default_presets; preset->name; preset++) {
        if (*preset->settings) {
            printf("\n-defaults %s stands for:\n", preset->name);
            print_paragraph(preset->settings);
        }
    }
}

static void print_name(const char *name, const char *description, unsigned needs)
{
    printf("  %-28s %s", name, description);
    const char *joint = "; needs ";
    for (const struct trait_name *trait = trait_names; trait->trait; trait++) {
        if ((needs & trait->trait) && trait->need) {
            printf("%s%s", joint, trait->need);
            joint = " and ";
        }
    }
    putchar('\n');
}

void help_print_collectives(void)
{
    puts(
        "Choose for one operation with --cfg=smpi/OPERATION:NAME. A selector, automatic or a rule\n"
        "file may also choose for all of them, with --cfg=smpi/coll-selector:NAME.");
    for (enum coll_operation operation = 0; operation < COLL_OPERATIONS; operation++) {
        printf("\n%s\n", operation_name(operation));
        for_each_algorithm (algorithm, operation)
            print_name(algorithm->name, algorithm->description, algorithm->needs);
        for (size_t i = 0; i < BUILTIN_SELECTORS; i++)
            print_name(selector_sources[i].name, selector_sources[i].description, 0);
        print_name("automatic", "the fastest of the above, found by timing them", 0);
    }
}
