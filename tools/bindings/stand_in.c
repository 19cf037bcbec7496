/* The whole of a library that carries the name of one of MPICH's. Once it is preloaded, the loader
 * looks no further for that name, and the program's MPI symbols bind to ours. */
extern const char maquette_stand_in;
const char maquette_stand_in = 0;
