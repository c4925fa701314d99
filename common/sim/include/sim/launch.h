// What rewrite.c turns <<<...>>> and __shared__ into.
#ifndef GPULAB_SIM_LAUNCH_H
#define GPULAB_SIM_LAUNCH_H

#include "vectors.h"

#include <type_traits>

namespace sim
{

// `static float (&tile)[32] = shared{"tile"}` binds the name to memory that the simulator watches.
struct shared {
    const char *name;

    template <typename Variable> __attribute__((always_inline)) operator Variable &() const
    {
        if constexpr (std::is_array_v<Variable> && std::extent_v<Variable> == 0)
            return *(Variable *)sim_shared(name, 0);
        else
            return *(Variable *)sim_shared(name, sizeof(Variable));
    }
};

template <typename Argument> SIM_INLINE void check_argument(const char *name, const Argument &value)
{
    if constexpr (std::is_convertible_v<Argument, const volatile void *> &&
                  std::is_pointer_v<Argument>)
        sim_check_argument(name, value);
}

// The arguments are copied at the launch, though the kernel runs later.
template <typename Call, typename... Arguments>
SIM_INLINE void queue(struct sim_launch launch, Call call, Arguments... arguments)
{
    (check_argument(launch.name, arguments), ...);
    const auto thread = [=]() mutable { call(arguments...); };
    using Thread = std::remove_const_t<decltype(thread)>;
    launch.run_thread = [](void *stored) { (*(Thread *)stored)(); };
    launch.free_arguments = [](void *stored) { delete (Thread *)stored; };
    launch.arguments = new Thread(thread);
    launch.argument_bytes = sizeof(Thread);
    sim_launch(&launch);
}

struct unknown {
};

// Where the kernel's parameters are known, the arguments are converted to them as in any call, so
// that NULL can be a pointer. For a template or an overload, the arguments choose the kernel.
template <typename Call, typename... Parameters> struct configured {
    struct sim_launch launch;
    Call call;

    __attribute__((always_inline)) void operator()(Parameters... arguments) const
    {
        queue(launch, call, arguments...);
    }

    template <typename... Arguments,
              std::enable_if_t<sizeof...(Arguments) != sizeof...(Parameters) ||
                                   (std::is_same_v<Parameters, unknown> || ...),
                               int> = 0>
    __attribute__((always_inline)) void operator()(Arguments... arguments) const
    {
        queue(launch, call, arguments...);
    }
};

template <typename Call> struct read_parameters {
    template <typename... Parameters>
    configured<Call, Parameters...> operator()(void (*kernel)(Parameters...)) const;
};

template <typename Call, typename Show>
SIM_INLINE auto configure(const char *name, Call call, Show, dim3 grid, dim3 block,
                          size_t shared_bytes = 0, cudaStream_t stream = nullptr)
{
    const struct sim_launch launch = {name, grid, block, shared_bytes, stream, {}, {}, {}, {}};
    if constexpr (std::is_invocable_v<Show, read_parameters<Call>>)
        return std::invoke_result_t<Show, read_parameters<Call>>{launch, call};
    else
        return configured<Call, unknown>{launch, call};
}

} // namespace sim

#endif
