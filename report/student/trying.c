#include "student/trying.h"

#include "base/output.h"
#include "student/profile/answer.h"
#include "support/needs.h"
#include "toolchain/exercise.h"
#include "toolchain/kit.h"
#include "toolchain/sanitizer.h"
#include "toolchain/scratch.h"
#include "toolchain/tool.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* It stops at the first tool that objects. */
static int sanitize(struct list judge)
{
    ADD_WORDS(&judge, "--check", "--no-guards");
    const struct list tools = SANITIZER_TOOLS;
    FOR_EACH (const char, tool, tools) {
        printf("compute-sanitizer --tool %s\n", tool);
        const int status = find_sanitizer() ? run_in_foreground(under_sanitizer(tool, judge)) : -1;
        const char *const refusal = status == STATUS_OK ? NULL : sanitizer_refusal();
        if (refusal)
            fail(STATUS_NO_GPU, "%s", refusal);
        if (status != STATUS_OK)
            return status;
    }
    return STATUS_OK;
}

/* The answer is right, whatever comes of its profile. So that gets a process of its own to fail in.
 */
static void show_profile(const char *judge)
{
    fflush(stdout);
    const pid_t child = fork();
    if (child == 0) {
        profile_answer(judge);
        exit(STATUS_OK);
    }
    if (child < 0 || wait_for_status(child) != STATUS_OK)
        complain("the answer could not be profiled.");
}

static int check_and_profile(const char *judge)
{
    const char *const path = keep_text("%s/verdict.json", scratch_root());
    const int status = run_in_foreground(WORDS(judge, "--verdict", path));
    if (status != STATUS_OK)
        return status;
    if (json_object_get(keep_json(json_load_file(path, 0, NULL)), "unfinished"))
        puts("An answer that does not finish the largest case earns no marks for efficiency.");
    else
        show_profile(judge);
    return STATUS_OK;
}

/* NULL for the simulator. We are in the exercise's folder. */
static const char *choose_gpu(const struct trial_request *request)
{
    const struct found_gpu gpu = request->simulates ? (struct found_gpu){0} : find_gpu_for(".");
    if (gpu.target)
        return gpu.target;
    if (gpu.name)
        complain("%s%s", gpu.why_not, request->sanitizes ? "" : " The simulator is used instead.");
    if (request->sanitizes)
        fail(STATUS_NO_GPU,
             "compute-sanitizer needs a GPU. make try finds the same faults without one.");
    require_compiler_for(".");
    return NULL;
}

int try_answer(const struct trial_request *request)
{
    program_invocation_short_name = keep_text("try");
    if (chdir(request->exercise) != 0)
        fail(STATUS_USAGE, "cannot enter %s: %s", intern(request->exercise), strerror(errno));
    if (!is_file(request->answer))
        fail(STATUS_USAGE, "there is no %s in %s", intern(request->answer),
             intern(request->exercise));
    const char *const gpu = choose_gpu(request);
    setenv("GPULAB_TRY_AGAIN", gpu ? request->again : request->again_simulated, true);

    scratch_open();
    const char *const folder = scratch_folder();
    build_problem(gpu ? gpu : SIMULATOR_TARGET, folder);
    build_runner(gpu ? gpu : SIMULATOR_TARGET, request->answer, folder);
    struct list judge = WORDS(keep_text("%s/try", folder));
    list_extend(&judge, request->judges_options);
    if (request->sanitizes)
        return sanitize(judge);
    if (gpu || request->judges_options.count)
        become_program(judge);
    return check_and_profile(judge.items[0]);
}
