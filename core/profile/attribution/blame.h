#pragma once

#include "core/code/flow/machine_code.h"
#include "core/code/idioms/idioms.h"

#include <functional>

namespace asmheat {

/// Which instruction earned a sample. A sample lands on the instruction that the processor waited for, or shortly after
/// it, and which of the two depends on the processor.
struct Blame
{
    enum class Cause : std::uint8_t {
        /// An instruction that repeats is interrupted midway.
        Repetition,
        /// A fence, or an atomic update.
        Ordering,
        Division,
        /// The return from a call.
        Call,
        /// Samples gather on both ways out of a branch on loaded data.
        Misprediction,
        Load,
        /// Nothing is known but that it ran just before.
        Previous,
        /// Nothing printed leads to the sampled instruction.
        Unknown
    };

    Cause cause = Cause::Unknown;
    int culprit = 0;

    /// These instructions are slow on every processor. The others may only be where the processor paused.
    bool isSure() const { return cause <= Cause::Division; }
};

/// The blame for every sample of the first event in a compilation. The hint in the inspector, the call tree and the
/// findings all rest on it.
class Blames
{
public:
    /// `isOneSided` says whether the JVM saw a branch go nearly always the same way.
    Blames(const MachineCode& code, const Idioms& idioms, const std::function<bool(int branch)>& isOneSided);

    /// By the instruction that the samples are on.
    const std::map<int, Blame>& all() const { return m_blames; }
    /// What the instruction is blamed for, as printed.
    double heatOn(int culprit) const { return m_heat[culprit]; }

private:
    std::map<int, Blame> m_blames;
    std::vector<double> m_heat;
};

} // namespace asmheat
