/* A lab is any program named gpulab-NAME in the folder that holds gpulab itself, or in the one
   that GPULAB_LABS names. */
#include "collect/request.h"
#include "results/words.h"
#include "support/output.h"

#include <dirent.h>
#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char prefix[] = "gpulab-";

const char *own_path(void)
{
    char *const path = realpath("/proc/self/exe", NULL);
    if (!path)
        fail(STATUS_SYSTEM, "cannot find where gpulab is: /proc/self/exe: %s", strerror(errno));
    return keep_string(path);
}

static int is_named_as_lab(const struct dirent *entry)
{
    return strncmp(entry->d_name, prefix, strlen(prefix)) == 0 && !strpbrk(entry->d_name, ".~");
}

static struct list labs_in(const char *directory)
{
    struct dirent **entries = NULL;
    const int count = scandir(directory, &entries, is_named_as_lab, alphasort);
    if (count < 0)
        fail(STATUS_SYSTEM, "cannot look for labs in %s: %s", intern(directory), strerror(errno));
    struct list labs = {0};
    for (int i = 0; i < count; i++) {
        struct installed_lab *const lab = keep(sizeof *lab);
        lab->name = intern(entries[i]->d_name + strlen(prefix));
        lab->path = keep_text("%s/%s", directory, entries[i]->d_name);
        if (access(lab->path, X_OK) == 0 && !is_directory(lab->path))
            list_add(&labs, lab);
        free(entries[i]);
    }
    free(entries);
    if (labs.count == 0)
        fail(STATUS_SYSTEM, "there is no lab (%sNAME) in %s; run make first", prefix,
             intern(directory));
    return labs;
}

struct list find_labs(const struct request *request)
{
    const char *const chosen = getenv("GPULAB_LABS");
    const struct list all =
        labs_in(chosen && *chosen ? chosen : dirname(keep_text("%s", own_path())));
    struct list names = {0};
    struct list wanted = {0};
    FOR_EACH (const struct installed_lab, lab, all) {
        list_add(&names, lab->name);
        if (request->labs.count == 0 || list_has(&request->labs, lab->name))
            list_add(&wanted, lab);
    }
    FOR_EACH (const char, name, request->labs)
        if (!list_has(&names, name))
            fail(STATUS_USAGE, "--lab: there is no lab '%s', only %s", name, joined_text(&names));
    return wanted;
}
