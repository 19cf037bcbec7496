#pragma once

/* The build defines MAQUETTE_VERSION. */
#define MAQUETTE_VERSION_TEXT "Maquette " MAQUETTE_VERSION
