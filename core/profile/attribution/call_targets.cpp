#include "core/profile/attribution/call_targets.h"

#include "core/code/flow/callee.h"
#include "core/support/text.h"

#include <set>

namespace asmheat {

void CallTargets::add(int number, const StackEntry& entry, const MachineCode* code)
{
    const Method& method = entry.method;
    if (entry.kind == CodeKind::Method) {
        m_methods[method] = number;
        m_methodsBySimpleName[method.simpleName()].push_back(number);
    } else if (entry.kind == CodeKind::Stub) {
        if (method.isDispatchStub())
            (method.name().contains("itbl"_L1) ? m_itableStubs : m_vtableStubs).push_back(number);
        else if (!method.isEmpty())
            m_stubsBySimpleName[method.simpleName()].push_back(number);
        if (code)
            m_stubsByEnd[code->addressOf(code->compilation.all().last())] = {number, code};
    }
}

std::vector<int> CallTargets::knownOf(const InstructionRef& call, const InstructionWindow& window) const
{
    const std::vector<int> possible = possibleOf(call, window);
    const bool isAmbiguous = possible.size() > 1 && !javaCalleeOf(call).isEmpty() && !isVirtualCall(call) &&
                             call.profiled->decisionsAt(call.index).empty();
    return isAmbiguous ? std::vector<int>() : possible;
}

std::vector<int> CallTargets::possibleOf(const InstructionRef& call, const InstructionWindow& window) const
{
    const QString name = javaCalleeOf(call);
    if (name.isEmpty())
        return stubsCalledBy(call, window);
    std::vector<int> found = m_methodsBySimpleName.value(name);
    if (isVirtualCall(call)) {
        const bool isOfInterface = window.comments(call.index).bytecode.starts_with("invokeinterface");
        appendTo(found, isOfInterface ? m_itableStubs : m_vtableStubs);
    } else if (const auto decisions = call.profiled->decisionsAt(call.index); !decisions.empty()) {
        found.clear();
        for (const CallDecision* decision : decisions) {
            if (m_methods.contains(decision->callee))
                found.push_back(m_methods[decision->callee]);
        }
    }
    return found;
}

const CallTargets::StubCode* CallTargets::stubAt(std::optional<Address> address) const
{
    const auto found = address ? m_stubsByEnd.lower_bound(*address) : m_stubsByEnd.end();
    return found != m_stubsByEnd.end() && found->second.code->addressOf(0) <= address ? &found->second : nullptr;
}

std::vector<int> CallTargets::stubsCalledBy(const InstructionRef& call, const InstructionWindow& window) const
{
    const StubCode* stub = stubAt(targetOfCall(call.index, window));
    if (stub == nullptr)
        return m_stubsBySimpleName.value(
            calleeName(window.operation(call.index), window.comments(call.index)).section(u"::"_s, -1));
    // `jbyte_arraycopy` goes on in `jbyte_disjoint_arraycopy` where the arrays do not overlap.
    std::set<int> all{stub->number};
    for (const Operation& each : stub->code->operations) {
        if (const StubCode* next = stubAt(each.isJump() ? each.target : std::nullopt))
            all.insert(next->number);
    }
    return all | std::ranges::to<std::vector>();
}

/// A stub that is far away is called through a register:
///     movabs $0x7fb237d1e400,%r10
///     call   *%r10
std::optional<Address> targetOfCall(int call, const InstructionWindow& window)
{
    const auto& operands = window.semantics(call).operands;
    if (window.operation(call).target || operands.empty())
        return window.operation(call).target;
    const auto writer = window.writerOf(call, operands.front().base);
    return writer && window.is(*writer, {"mov"}) ? window.constantOf(*writer) : std::nullopt;
}

const CallDecision* decisionToCall(const InstructionRef& site, const Method& callee)
{
    const CallDecision* commonest = nullptr;
    for (const CallDecision* decision : site.profiled->decisionsAt(site.index)) {
        // The intrinsic for a virtual method calls those that override it.
        const bool isOwn = decision->outcome != CallDecision::Outcome::Intrinsic &&
                           (decision->isVirtual || decision->callee == callee);
        if (isOwn && callee.isJava() && (!commonest || decision->count > commonest->count))
            commonest = decision;
    }
    return commonest;
}

} // namespace asmheat
