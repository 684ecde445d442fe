#pragma once

#include "core/code/idioms/idiom.h"
#include "core/code/idioms/instruction_window.h"
#include "core/code/idioms/traps.h"

namespace asmheat {

/// What a rule sees, and where it leaves its labels.
class IdiomLabeller : public InstructionWindow
{
public:
    explicit IdiomLabeller(const MachineCode& code);

    /// Labels those of the instructions that are there.
    void mark(Idiom idiom, Basis basis, std::initializer_list<std::optional<int>> instructions);
    void markRange(Idiom idiom, Basis basis, IndexRange instructions);
    /// The trap that a branch leads to, by its jump or by not jumping.
    const Trap* trapBehind(int branch) const;
    /// What the runtime is asked for right where a branch jumps to.
    std::string_view stubBehind(int branch) const;

    std::vector<IdiomLabels> labels;
    std::vector<Trap> traps;
    /// The registers that the code ever writes, and the vector registers that it computes with, by their number.
    std::bitset<32> writtenGeneral;
    std::bitset<32> computedVector;
    /// Where JMH's flag lies in its object, if a comment gives that away.
    std::optional<std::int64_t> isDoneOffset;
};

/// Each rule is asked about every instruction, and labels the idiom that has its anchor there.
using Rule = void (*)(IdiomLabeller& code, int index);

/// For any instruction set.
std::span<const Rule> commentRules();

// For those whose registers' roles are known:
std::span<const Rule> checkRules();
std::span<const Rule> heapRules();
std::span<const Rule> frameRules();

} // namespace asmheat
