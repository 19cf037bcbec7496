// usage: steps LIST...   Rank r follows list r, such as "sleep 1, send 1 2e6, say done".
// The size of a message includes its envelope. "say LABEL" prints the date.
#include "check.h"
#include <simgrid/plugins/energy.h>
#include <string.h>
#include <unistd.h>

enum { ENVELOPE_BYTES = 16, MAX_BYTES = 1 << 24 };

static void access_file(const char *name, char *buffer, int bytes, int writes)
{
    MPI_File file;
    CHECK(MPI_File_open(MPI_COMM_SELF, name, MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL,
                        &file) == MPI_SUCCESS);
    if (writes)
        CHECK(MPI_File_write(file, buffer, bytes, MPI_BYTE, MPI_STATUS_IGNORE) == MPI_SUCCESS);
    else
        CHECK(MPI_File_read(file, buffer, bytes, MPI_BYTE, MPI_STATUS_IGNORE) == MPI_SUCCESS);
    MPI_File_close(&file);
}

static void list_hosts(void)
{
    sg_host_t *hosts = sg_host_list();
    for (size_t i = 0; i < sg_host_count(); i++) {
        sg_host_t host = hosts[i];
        const char *rack = sg_host_get_property_value(host, "rack");
        CHECK(sg_host_by_name(sg_host_get_name(host)) == host);
        printf("%s: %d cores of %g, state %lu of %lu, first %g, rack %s\n", sg_host_get_name(host),
               sg_host_core_count(host), sg_host_get_speed(host), sg_host_get_pstate(host),
               sg_host_get_nb_pstates(host), sg_host_get_pstate_speed(host, 0), rack ? rack : "?");
    }
    CHECK(!sg_host_by_name("nobody"));
    CHECK(sg_host_by_name(sg_host_self_get_name()) == sg_host_self());
    free((void *)hosts);
}

static void take_step(const char *verb, const char *word, double amount, char *buffer)
{
    double number = strtod(word, NULL);
    sg_host_t self = sg_host_self();
    if (strcmp(verb, "sleep") == 0)
        usleep((useconds_t)(number * 1e6));
    else if (strcmp(verb, "flops") == 0)
        smpi_execute_flops(number);
    else if (strcmp(verb, "work") == 0)
        smpi_execute_benched(number);
    else if (strcmp(verb, "send") == 0)
        MPI_Send(buffer, (int)amount - ENVELOPE_BYTES, MPI_BYTE, (int)number, 0, MPI_COMM_WORLD);
    else if (strcmp(verb, "receive") == 0)
        MPI_Recv(buffer, MAX_BYTES, MPI_BYTE, (int)number, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    else if (strcmp(verb, "write") == 0 || strcmp(verb, "read") == 0)
        access_file(word, buffer, (int)amount, *verb == 'w');
    else if (strcmp(verb, "pstate") == 0)
        sg_host_set_pstate(self, (unsigned long)number);
    else if (strcmp(verb, "say") == 0)
        printf("%s %.12g\n", word, simgrid_get_clock());
    else if (strcmp(verb, "joules") == 0)
        printf("%s %.12g\n", word, sg_host_get_consumed_energy(self));
    else if (strcmp(verb, "watts") == 0)
        printf("%s %.12g\n", word, sg_host_get_current_consumption(self));
    else if (strcmp(verb, "range") == 0)
        printf("%g %g %g\n", sg_host_get_idle_consumption_at(self, (int)number),
               sg_host_get_wattmin_at(self, (int)number),
               sg_host_get_wattmax_at(self, (int)number));
    else if (strcmp(verb, "hosts") == 0)
        list_hosts();
    else
        CHECK(!*verb);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    CHECK(argc == world_size() + 1);
    char *buffer = calloc(1, MAX_BYTES);
    char *rest = argv[1 + world_rank()];
    while (rest) {
        char *step = strsep(&rest, ",");
        char verb[16] = "", word[256] = "", amount[32] = "";
        sscanf(step, "%15s %255s %31s", verb, word, amount);
        take_step(verb, word, strtod(amount, NULL), buffer);
    }
    free(buffer);
    return MPI_Finalize();
}
