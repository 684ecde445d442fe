#pragma once

#include "core/model/method.h"

#include <optional>

namespace asmheat {

/// What made the code that runs.
enum class Tier : std::uint8_t {
    Unknown,
    /// By a JIT that the log does not name.
    Compiled,
    /// The glue that calls a native method.
    NativeWrapper,
    C1,
    /// C1's code that counts calls and branches for the top tier.
    C1Profiling,
    C2,
    Jvmci,
    Falcon,
    Interpreter,
    Stub,
    Jvm,
    Kernel,
    Library,
    /// It runs only because the JVM is profiled, as the printing of assembly does.
    Profiler
};

constexpr bool isCompiled(Tier tier)
{
    return tier >= Tier::Compiled && tier <= Tier::Falcon;
}

constexpr bool isNative(Tier tier)
{
    return tier >= Tier::Jvm;
}

/// One level of a stack.
struct Frame
{
    Method method;
    /// -1 stands for the method's entry.
    std::optional<int> bci;
    std::optional<int> line;

    auto operator<=>(const Frame&) const = default;
};

/// A method, and a line of it where that is known.
struct JavaLine
{
    Method method;
    std::optional<int> line;

    auto operator<=>(const JavaLine&) const = default;
};

} // namespace asmheat
