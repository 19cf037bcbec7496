#include "help.h"

#include "base/command_line.h"
#include "base/presets.h"
#include "smpi/colls/selectors.h"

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

void help_print_collectives(void)
{
    fputs(
        "Choose an algorithm with --cfg=smpi/OPERATION:NAME. A selector's name is accepted there\n"
        "too, and in --cfg=smpi/coll-selector:NAME for all operations. Selectors:",
        stdout);
    for (const struct selector *selector = selectors; selector->name; selector++)
        printf(" %s", selector->name);
    putchar('\n');
    for (enum coll_operation operation = 0; operation < COLL_OPERATIONS; operation++) {
        printf("\n%s\n", operation_name(operation));
        for (const struct algorithm *algorithm = algorithms; algorithm->name; algorithm++) {
            if (!algorithm_serves(algorithm, operation))
                continue;
            printf("  %-28s %s", algorithm->name, algorithm->description);
            for (unsigned need = 1; need <= algorithm->needs; need *= 2)
                if (need_description(algorithm->needs & need))
                    printf("; needs %s", need_description(need));
            putchar('\n');
        }
    }
}
