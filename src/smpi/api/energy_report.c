#include "smpi/api/energy_report.h"

enum { MOST_ROWS = 64, JOULES_COLUMN = 1 };

/* Adds up hosts or links, and keeps the hungriest in a table. */
struct account {
    const char *what, *key, *title;
    const struct world *world;
    struct findings *findings;
    struct table *table; /* null while there is nothing to tell */
    double joules;
};

static void enter(struct account *account, const char *name, double joules)
{
    static const struct column columns[] = {{"name", "Name", .is_text = true},
                                            {"joules", "Energy", QUANTITY_JOULES}};
    if (!account->table)
        account->table =
            FINDINGS_TABLE(account->findings, account->key, account->title,
                           "The 64 that used the most, from date 0 to the end.", columns);
    table_text(account->table, name);
    table_number(account->table, joules);
    if (table_rows(account->table) == 16 * (size_t)MOST_ROWS)
        table_rank(account->table, JOULES_COLUMN, MOST_ROWS);
    account->joules += joules;
    if (account->world->config->plugin != PLUGIN_NONE)
        fprintf(stderr, "Energy of %s %s: %.9g J\n", account->what, name, joules);
}

static void close_account(const struct account *account)
{
    table_rank(account->table, JOULES_COLUMN, MOST_ROWS);
    if (account->world->config->plugin != PLUGIN_NONE)
        fprintf(stderr, "Energy of all %ss: %.9g J\n", account->what, account->joules);
}

static double joules_of_used_hosts(const struct world *world)
{
    bool *is_counted = memory_zeroed((size_t)world->platform->hosts, sizeof *is_counted);
    double joules = 0;
    for (const struct rank *rank = world->ranks; rank < world->ranks + world->size; rank++) {
        if (!is_counted[rank->host])
            joules += conditions_host_joules(&world->conditions, rank->host);
        is_counted[rank->host] = true;
    }
    memory_free(is_counted);
    return joules;
}

static bool describe_hosts(const struct world *world, struct findings *findings)
{
    const struct platform *platform = world->platform;
    struct account hosts = {"host", "energy_by_host", "Energy of hosts", world, findings};
    for (int host = 0; platform->has_wattages && host < platform->hosts; host++)
        if (platform_host_kind(platform, host)->wattages)
            enter(&hosts, platform_host_name(platform, host).text,
                  conditions_host_joules(&world->conditions, host));
    if (!hosts.table)
        return false;
    close_account(&hosts);
    double used = joules_of_used_hosts(world);
    findings_number(findings, "host_energy", "Energy of all hosts", hosts.joules, QUANTITY_JOULES);
    findings_number(findings, "used_host_energy", NULL, used, QUANTITY_JOULES);
    if (world->hosts_used == platform->hosts)
        findings_line(findings, "Energy of the hosts: %s.",
                      quantity_text(used, QUANTITY_JOULES).text);
    else
        findings_line(findings, "Energy of the hosts: %s for those used, %s for all.",
                      quantity_text(used, QUANTITY_JOULES).text,
                      quantity_text(hosts.joules, QUANTITY_JOULES).text);
    return true;
}

static bool describe_links(const struct world *world, struct findings *findings)
{
    struct account links = {"link", "energy_by_link", "Energy of links", world, findings};
    vector_each (traits, &world->platform->traits)
        if ((*traits)->has_wattage)
            enter(&links, platform_link_name(world->platform, (*traits)->link).text,
                  conditions_link_joules(&world->conditions, *traits));
    if (!links.table)
        return false;
    close_account(&links);
    findings_number(findings, "link_energy", "Energy of all links", links.joules, QUANTITY_JOULES);
    findings_line(findings, "Energy of the links: %s.",
                  quantity_text(links.joules, QUANTITY_JOULES).text);
    return true;
}

void energy_describe(const struct world *world, struct findings *findings)
{
    bool has_hosts = describe_hosts(world, findings);
    if (!describe_links(world, findings) && !has_hosts && world->config->plugin != PLUGIN_NONE)
        fputs("smpirun: notice: no energy is known: give hosts the property wattage_per_state, or "
              "links wattage_range\n",
              stderr);
}
