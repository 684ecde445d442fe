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

    /// Labels the instructions, skipping any that is absent.
    void mark(Idiom idiom, Basis basis, std::initializer_list<std::optional<int>> instructions);
    void markRange(Idiom idiom, Basis basis, IndexRange instructions);
    /// The trap that a branch leads to, by its jump or by not jumping.
    const Trap* trapBehind(int branch) const;
    /// Whether a branch leads to a trap, or to code that the log does not print.
    bool mayLeadToTrap(int branch) const;
    /// The name of the runtime's stub that is called at a branch's target.
    std::string_view stubBehind(int branch) const;

    const Origin& origin() const { return code().compilation.origin; }
    Register heapBase() const { return code().isa->heapBaseRegister().value_or(Register()); }

    std::vector<IdiomLabels> labels;
    std::vector<Trap> traps;
    /// The registers that the code ever writes for good, and the vector registers that it computes with, by their
    /// number.
    std::bitset<32> writtenGeneral;
    std::bitset<32> computedVector;
    /// Where JMH's flag lies in its object, if a comment gives that away.
    std::optional<std::int64_t> isDoneOffset;

private:
    /// Follows the code from `start` to the first trap, branch, call or return. Absent if the log ends before that.
    std::optional<int> endOfPath(std::optional<int> start) const;
    bool isBorrowed(int index, const Register& reg) const;
};

/// A rule is called for every instruction. It looks for one instruction of its idiom, and labels the rest from there.
using Rule = void (*)(IdiomLabeller& code, int index);

/// For any instruction set.
std::vector<Rule> commentRules();

// Only where it is known which registers HotSpot reserves, as on x86-64 and AArch64:
std::vector<Rule> checkRules();
std::vector<Rule> heapRules();
std::vector<Rule> frameRules();

} // namespace asmheat
