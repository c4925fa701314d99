/* Where the rest of gpulab is. All is found from the program itself, so a prefix can be moved. */
#ifndef GPULAB_PLACES_H
#define GPULAB_PLACES_H

const char *own_path(void);
const char *own_directory(void);

/* A file of the kit, which builds and confines other people's code; see common/kit/. */
const char *in_kit(const char *name);

/* The recorded runs, once installed. */
const char *reference_directory(void);

#endif
