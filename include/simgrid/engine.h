/* For programs written for SimGrid. */
#include "../maquette.h"
