/* A platform read from a text. */
#pragma once

#include "base/text.h"
#include "platform/routing.h"
#include "platform/xml.h"
#include "unit.h"

struct fixture {
    struct config config;
    struct platform platform;
    struct diag diag;
    bool is_valid;
};

/* Closes the file. */
static inline struct fixture fixture_of_stream(FILE *file, const char *preset)
{
    struct fixture fixture = {0};
    assert_true(config_complete(&fixture.config, preset, &fixture.diag));
    platform_init(&fixture.platform, &fixture.config);
    fixture.is_valid =
        platform_read_xml(&fixture.platform, file, (struct source){"p.xml"}, &fixture.diag);
    fclose(file);
    return fixture;
}

static inline struct fixture fixture_of_file(const char *text, const char *preset)
{
    return fixture_of_stream(file_of(text), preset);
}

/* The cluster stands on line 2. */
static inline struct fixture fixture_of_cluster(const char *attributes, const char *preset)
{
    char *text = text_format("<platform version='4.1'>\n<cluster id='c' prefix='n' suffix='' "
                             "speed='1Gf' %s/>\n</platform>",
                             attributes);
    struct fixture fixture = fixture_of_file(text, preset);
    memory_free(text);
    return fixture;
}

static inline void fixture_destroy(struct fixture *fixture)
{
    platform_destroy(&fixture->platform);
    config_destroy(&fixture->config);
    diag_clear(&fixture->diag);
}

static inline bool platform_route(const struct platform *platform, int source, int target,
                                  struct route *route)
{
    struct routing routing = {platform};
    bool is_found = routing_between_hosts(&routing, source, target, route);
    routing_destroy(&routing);
    return is_found;
}
