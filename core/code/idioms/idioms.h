#pragma once

#include "core/code/flow/machine_code.h"
#include "core/code/idioms/idiom.h"
#include "core/code/idioms/traps.h"

#include <array>
#include <mutex>

namespace asmheat {

/// What a compilation's instructions do for the JVM. It is worked out on first use, by whichever thread asks first.
class Idioms
{
public:
    explicit Idioms(CodePtr code)
        : m_code(std::move(code))
    {
    }

    const IdiomLabels& of(int instruction) const { return found().labels[instruction]; }
    /// Zero for an instruction of no trap, or of one whose reason is not printed.
    int trapReasonAt(int instruction) const;

    struct Sum
    {
        int instructions = 0;
        /// Of the first event, as printed.
        double own = 0;
        /// On the instructions that run right after it, where skid puts much of its cost.
        double after = 0;
    };

    /// By `Idiom`, and last the instructions that have none.
    using Sums = std::array<Sum, idiomCount + 1>;
    const Sums& sums() const { return found().sums; }

private:
    struct Found
    {
        std::vector<IdiomLabels> labels;
        std::vector<Trap> traps;
        Sums sums;
    };

    const Found& found() const;

    CodePtr m_code;
    mutable std::once_flag m_once;
    mutable Found m_found;
};

using IdiomsPtr = std::shared_ptr<const Idioms>;

} // namespace asmheat
