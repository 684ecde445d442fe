#pragma once

#include "core/code/flow/machine_code.h"
#include "core/code/idioms/idiom.h"
#include "core/code/idioms/traps.h"

#include <array>

namespace asmheat {

/// What a compilation's instructions do for the JVM.
class Idioms
{
public:
    explicit Idioms(const MachineCode& code);

    const IdiomLabels& of(int instruction) const { return m_labels[instruction]; }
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
    const Sums& sums() const { return m_sums; }
    void addTo(Sums& shares, double percentPerUnit) const;

private:
    std::vector<IdiomLabels> m_labels;
    std::vector<Trap> m_traps;
    Sums m_sums;
};

} // namespace asmheat
