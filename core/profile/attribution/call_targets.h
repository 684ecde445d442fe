#pragma once

#include "core/code/idioms/instruction_window.h"
#include "core/profile/attribution/attribution.h"

namespace asmheat {

/// Says what a call instruction may lead to. HotSpot prints a method before its calls are linked, so their targets say
/// nothing, and Java's callees are found by name.
class CallTargets
{
public:
    /// A compiled method or a stub, under a number of the caller's choice. A stub's `code` may be null.
    void add(int number, const StackEntry& entry, const MachineCode* code);

    /// Several for a virtual call, and none where its name fits several methods of which it can call only one.
    std::vector<int> knownOf(const InstructionRef& call, const InstructionWindow& window) const;
    /// With those too.
    std::vector<int> possibleOf(const InstructionRef& call, const InstructionWindow& window) const;

private:
    struct StubCode
    {
        int number = 0;
        const MachineCode* code = nullptr;
    };

    const StubCode* stubAt(std::optional<Address> address) const;
    std::vector<int> stubsCalledBy(const InstructionRef& call, const InstructionWindow& window) const;

    QHash<Method, int> m_methods;
    QHash<QString, std::vector<int>> m_methodsBySimpleName;
    QHash<QString, std::vector<int>> m_stubsBySimpleName;
    std::map<Address, StubCode> m_stubsByEnd;
    std::vector<int> m_itableStubs;
    std::vector<int> m_vtableStubs;
};

std::optional<Address> targetOfCall(int call, const InstructionWindow& window);
/// What the JIT decided about calling that method there. Null without HotSpot's log.
const CallDecision* decisionToCall(const InstructionRef& site, const Method& callee);

} // namespace asmheat
