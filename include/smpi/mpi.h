/* For programs written for SimGrid. */
#include "../mpi.h"
