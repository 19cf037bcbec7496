#include "platform/placement.h"
#include "platform_fixture.h"

#define CABLES "bw='1GBps' lat='1us' "
#define CLUSTER(id, prefix, radical)                                                               \
    "<cluster id='" id "' prefix='" prefix "' suffix='' speed='1Gf' " CABLES "radical='" radical   \
    "'/>\n"

TEST(a_bad_cluster_gives_file_line_and_cause)
{
    static const char *const cases[][2] = {
        {"radical='0-3' bw='10Gb' lat='1us'", "bw=\"10Gb\" is not valid"},
        {"radical='0-3' bw='0' lat='1us'", "give a positive bandwidth"},
        {"radical='0-3' bw='1GBps' lat='-1us'", "give a time"},
        {"radical='0-3' bw='1GBps'", "needs the attribute \"lat\""},
        {CABLES "radical='0-3' cores='4'", "the nearest is \"core\""},
        {CABLES "radical='0-3' core='0'", "from 1 to"},
        {CABLES "radical='3-0'", "runs backwards"},
        {CABLES "radical='0-3,2'", "lists a number twice"},
        {CABLES "radical='0-99999999'", "limit of 16,777,216 hosts"},
        {CABLES "radical='0-3' bb_lat='1us'", "also needs a positive bb_bw"},
        {CABLES "radical='0-3' topology='RING'", "FLAT|TORUS|FAT_TREE|DRAGONFLY"},
        {CABLES "radical='0-3' topology='TORUS' topo_parameters='2,3'",
         "needs 6 hosts, and this lists 4"},
        {CABLES "radical='0-3' topology='TORUS'", "such as 8,8,4"},
        {CABLES "radical='0-3' topology='FAT_TREE' topo_parameters='2;2;1,1;1,1'",
         "a fat-tree needs"},
        {CABLES "radical='0-3' topology='FAT_TREE' topo_parameters='1;4;999999999;999999999'",
         "links"},
        {CABLES "radical='0-3' topology='DRAGONFLY' topo_parameters='4,1;1,1;1,1;1'",
         "as many routers"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        struct fixture fixture = fixture_of_cluster(cases[i][0], NULL);
        assert_false(fixture.is_valid);
        assert_contains(fixture.diag.text, "p.xml:2: error: ");
        assert_contains(fixture.diag.text, cases[i][1]);
        fixture_destroy(&fixture);
    }
}

TEST(a_bad_file_gives_file_line_and_cause)
{
    static const char *const cases[][2] = {
        {"<platform>\n<zone id='z' routing='Full'>\n</platform>", "p.xml:3: error: malformed XML"},
        {"node-1\n", "p.xml:1: error: malformed XML"},
        {"<platform>\n<host id=a speed='1Gf'/>", "(invalid token): a speed='1Gf'/>"},
        {"<platform><host id='a' speed='1Gf'>\n</platform>", "an element above is still open"},
        {"<platform><host id='caf\xE9' speed='1Gf'/></platform>", "save the file as UTF-8"},
        {"\n<?xml version='1.0'?><platform/>", "nothing may come before <?xml"},
        {"<platform><host id='a' speed='2,5Gf'/></platform>", "write a decimal point"},
        {"<html/>", "must be <platform>"},
        {"<platform version='3'/>", "4 and 4.1"},
        {"<platform/>", "has no host"},
        {"<platform>\n<clutser/></platform>", "the nearest is <cluster>"},
        {"<platform>" CLUSTER("a", "n", "0-20") CLUSTER("a", "m", "0") "</platform>",
         "has this id already"},
        {"<platform>" CLUSTER("a", "n", "0-20") CLUSTER("b", "n1", "5") "</platform>",
         "has a host \"n15\" already"},
        {"<!DOCTYPE platform [<!ENTITY more SYSTEM 'more.xml'>]>\n<platform>" CLUSTER(
             "a", "n", "0") "&more;</platform>",
         "p.xml:3: error: the external entity \"more.xml\" is not read"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        struct fixture fixture = fixture_of_file(cases[i][0], NULL);
        assert_false(fixture.is_valid);
        assert_contains(fixture.diag.text, cases[i][1]);
        fixture_destroy(&fixture);
    }
}

TEST(a_file_as_an_editor_saves_it_is_read)
{
    struct fixture fixture =
        fixture_of_file("\xEF\xBB\xBF<?xml version='1.0'?>\r\n<!DOCTYPE platform SYSTEM "
                        "'https://simgrid.org/simgrid.dtd'>\r\n"
                        "<platform version='4.1'><!-- ours --><AS id='z' routing='full'><prop "
                        "id='a' value='b'/>\r\n"
                        "<cluster id='c' prefix='n' suffix='.lab' radical=' 8, 0 - 2 ' speed=' 2 "
                        "Gf, 1Gf' core=' 4 '\r\n"
                        " bw='8 Gbit/s' lat='2 us' topology='torus' topo_parameters='2, 2' "
                        "bb_bw=''/></AS></platform>",
                        NULL);
    assert_true(fixture.is_valid);
    const struct cluster *cluster = fixture.platform.clusters.items[0];
    assert_close(platform_host_kind(&fixture.platform, 0)->speed, 2e9);
    assert_close(cluster->cable.bandwidth, 1e9);
    assert_int_equal(platform_host_kind(&fixture.platform, 3)->cores, 4);
    assert_string_equal(platform_host_name(&fixture.platform, 0).text, "n8.lab");
    assert_int_equal(platform_find_host(&fixture.platform, "n2.lab"), 3);
    static const char *const strangers[] = {"n3.lab", "n02.lab", "n2", "n.lab", "n-1.lab"};
    for (size_t i = 0; i < LENGTH(strangers); i++)
        assert_int_equal(platform_find_host(&fixture.platform, strangers[i]), -1);
    fixture_destroy(&fixture);
}

TEST(a_file_in_latin_1_or_utf_16_has_the_same_names)
{
    static const char latin[] = "<?xml version='1.0' encoding='ISO-8859-1'?>"
                                "<platform><host id='caf\xE9' speed='1Gf'/></platform>";
    char wide[2 * sizeof latin] = "\xFF\xFE";
    size_t bytes = 2;
    for (const char *letter = strstr(latin, "<platform"); *letter; letter++, bytes += 2)
        wide[bytes] = *letter;
    FILE *files[] = {file_of(latin), fmemopen(wide, bytes, "r")};
    for (size_t i = 0; i < LENGTH(files); i++) {
        struct fixture fixture = fixture_of_stream(files[i], NULL);
        assert_true(fixture.is_valid);
        assert_int_equal(platform_find_host(&fixture.platform, "café"), 0);
        fixture_destroy(&fixture);
    }
}

static void assert_placed(const struct fixture *fixture, placement *hosts, const char *names)
{
    char *got = NULL;
    vector_each (host, hosts)
        text_append(&got, "%s%s", got ? " " : "",
                    platform_host_name(&fixture->platform, *host).text);
    assert_string_equal(got, names);
    memory_free(got);
    vector_free(hosts);
}

TEST(ranks_fill_cores_in_natural_order_or_go_by_name)
{
    struct fixture fixture = fixture_of_cluster(CABLES "radical='10,1-2' core='2'", NULL);
    placement hosts[3] = {0};
    assert_true(place_by_rule(&hosts[0], &fixture.platform, PLACE_BY_CORES, 0, &fixture.diag));
    assert_placed(&fixture, &hosts[0], "n1 n1 n2 n2 n10 n10");
    assert_true(place_by_rule(&hosts[1], &fixture.platform, PLACE_BY_NAMES, 4, &fixture.diag));
    assert_placed(&fixture, &hosts[1], "n1 n10 n2 n1");
    assert_contains(fixture.diag.text, "4 ranks on 3 slots");
    fixture_destroy(&fixture);

    fixture = fixture_of_file("<platform>" CLUSTER("a", "rack10-", "0-1")
                                  CLUSTER("b", "rack9-", "9-10") "</platform>",
                              NULL);
    assert_true(place_by_rule(&hosts[2], &fixture.platform, PLACE_BY_CORES, 3, &fixture.diag));
    assert_placed(&fixture, &hosts[2], "rack9-9 rack9-10 rack10-0");
    fixture_destroy(&fixture);
}

static bool place_by_text(struct fixture *fixture, const char *text, placement *hosts)
{
    struct hostfile hostfile = {.name = "hosts"};
    FILE *file = file_of(text);
    bool valid = hostfile_read(&hostfile, file, &fixture->diag) &&
                 hostfile_find_hosts(&hostfile, &fixture->platform, &fixture->diag) &&
                 place_by_hostfile(hosts, &hostfile, 0, &fixture->diag);
    fclose(file);
    hostfile_destroy(&hostfile);
    return valid;
}

TEST(a_table_of_costs_may_have_no_rows)
{
    for (int is_valid = 0; is_valid <= 1; is_valid++) {
        char *text = text_format(
            "<platform version='4.1'><zone id='z' routing='Full'><host id='h' speed='1f'>"
            "<prop id='smpi/os' value='%s'/></host></zone></platform>",
            is_valid ? "0:0:0" : "x");
        struct fixture fixture = fixture_of_file(text, NULL);
        assert_int_equal(fixture.is_valid, is_valid);
        fixture_destroy(&fixture);
        memory_free(text);
    }
}

TEST(hostfiles_are_read_as_people_write_them)
{
    struct fixture fixture = fixture_of_cluster(CABLES "radical='0-3'", NULL);
    placement hosts = {0};
    assert_true(place_by_text(
        &fixture, "\xEF\xBB\xBFn3\r\n\r\n# rack\r n1:2 \nn0\tslots = 2 # big\nn3", &hosts));
    assert_placed(&fixture, &hosts, "n3 n1 n1 n0 n0 n3");
    hosts = (placement){0};
    assert_true(place_by_text(&fixture, "n0 slots=1 max_slots=8\nn1 max-slots=2", &hosts));
    assert_placed(&fixture, &hosts, "n0 n1 n1");
    static const char *const bad[][2] = {
        {"n0\nn9\n", "hosts:2: error: the platform has no host \"n9\""},
        {"n0:0\n", "hosts:1: error: \"n0:0\" is not a host with its slots"},
        {"n0 n1\n", "hosts:1: error: \"n0 n1\""},
        {"# nobody\n", "hosts: error: the hostfile names no host"},
    };
    for (size_t i = 0; i < LENGTH(bad); i++) {
        assert_false(place_by_text(&fixture, bad[i][0], &(placement){0}));
        assert_contains(fixture.diag.text, bad[i][1]);
    }
    char long_name[MAX_NAME_BYTES + 2] = "";
    assert_false(place_by_text(&fixture, memset(long_name, 'n', MAX_NAME_BYTES + 1), &hosts));
    assert_contains(fixture.diag.text, "hosts:1: error: a host's name may have at most 255 bytes");
    fixture_destroy(&fixture);
}

TEST_GROUP("platform_files", CASE(a_bad_cluster_gives_file_line_and_cause),
           CASE(a_bad_file_gives_file_line_and_cause), CASE(a_file_as_an_editor_saves_it_is_read),
           CASE(a_file_in_latin_1_or_utf_16_has_the_same_names),
           CASE(ranks_fill_cores_in_natural_order_or_go_by_name),
           CASE(a_table_of_costs_may_have_no_rows), CASE(hostfiles_are_read_as_people_write_them))
