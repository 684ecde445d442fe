#pragma once

#include "core/code/flow/machine_code.h"
#include "core/read/jmh/comments.h"

#include <functional>

namespace asmheat {

/// Answers the questions that rules ask about the instructions near one. Any index may be asked about: outside the
/// code there is an instruction that does nothing.
class InstructionWindow
{
public:
    /// No answer looks further than this.
    static constexpr int reach = 32;

    explicit InstructionWindow(const MachineCode& code);

    const MachineCode& code() const { return m_code; }
    /// A reference stays valid while only instructions within a few times `reach` are asked about.
    const Semantics& semantics(int index) const { return entryAt(index).semantics; }
    const Comments& comments(int index) const { return entryAt(index).comments; }
    const Operation& operation(int index) const;
    bool is(int index, std::initializer_list<std::string_view> names) const
    {
        return std::ranges::contains(names, semantics(index).name);
    }

    /// The instruction that runs into this one from above, and the one that it runs into.
    std::optional<int> above(int index) const;
    std::optional<int> below(int index) const;
    /// The nearest instruction up, or down, the straight path that matches.
    std::optional<int> findAbove(int index, int steps, const std::function<bool(int)>& matches) const;
    std::optional<int> findBelow(int index, int steps, const std::function<bool(int)>& matches) const;

    bool writes(int index, const Register& reg) const;
    bool uses(int index, const Register& reg) const;
    /// The last instruction before `index` to write the register.
    std::optional<int> writerOf(int index, std::optional<Register> reg) const;
    /// The same, looking through copies from one register to another.
    std::optional<int> sourceOf(int index, std::optional<Register> reg) const;
    /// What a branch tests: the comparison before it, or itself where it compares.
    std::optional<int> testOf(int branch) const;
    /// The branch that acts on a comparison.
    std::optional<int> branchOf(int test) const;

    /// Null where it has no such operand.
    const Operand* memoryOf(int index) const { return semantics(index).first(OperandKind::Memory); }
    /// The last of its operands that is a constant.
    std::optional<std::int64_t> constantOf(int index) const;
    bool loads(int index) const;
    /// From an address with an index register, as an array's elements have.
    bool loadsIndexed(int index) const { return loads(index) && memoryOf(index)->index; }
    bool loadsOrStores(int index) const
    {
        return loads(index) || (memoryOf(index) != nullptr && semantics(index).stores);
    }
    /// The offset of the field of the current thread that it touches.
    std::optional<std::int64_t> threadFieldOf(int index) const;
    bool isShift(int index, std::initializer_list<std::string_view> names, std::int64_t bits) const
    {
        return is(index, names) && constantOf(index) == bits;
    }
    std::optional<Address> targetOfCall(int call) const;
    /// What a call or jump into the runtime is called.
    std::string_view runtimeCallOf(int index) const
    {
        return comments(index).relocation("runtime_call").value_or(std::string_view());
    }

    bool isVerifiedEntry(int index) const
    {
        return m_code.compilation.instructions[index].preamble.contains("[Verified Entry Point]");
    }

private:
    struct Entry
    {
        int index = -1;
        Semantics semantics;
        Comments comments;
    };

    const Entry& entryAt(int index) const;

    const MachineCode& m_code;
    /// A cache by index. The rules move down the code together, so it need hold only the instructions near them.
    mutable std::vector<Entry> m_window;
};

} // namespace asmheat
