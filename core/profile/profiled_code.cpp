#include "core/profile/profiled_code.h"

#include "core/read/jmh/comments.h"
#include "core/read/saved/compile_log.h"
#include "core/support/scan.h"
#include "core/support/text.h"

namespace asmheat {

ProfiledCode::ProfiledCode(const MachineCode& machineCode, const CompileRecord* compileRecord)
    : code(machineCode)
    , idioms(machineCode)
    , record(compileRecord)
    , inlining(machineCode, idioms, record)
    , blames(machineCode, idioms,
             [this](int branch) {
                 constexpr double leastOfRarerWay = 0.02;
                 const SiteRecord* site = siteAt(pathOf(inlining.framesOf(branch)));
                 return site && site->branch && site->branch->shareOfRarerWay() < leastOfRarerWay;
             })
    , javaLoops(javaLoopsIn(machineCode, idioms, inlining))
{
}

const SiteRecord* ProfiledCode::siteAt(const SitePath& path) const
{
    if (!record)
        return nullptr;
    const auto found = record->sites.find(path);
    return found == record->sites.end() ? nullptr : &found->second;
}

std::vector<const CallDecision*> ProfiledCode::decisionsAt(int instruction) const
{
    const SiteRecord* site = inlining.printedAt(instruction) ? siteAt(pathOf(inlining.framesOf(instruction))) : nullptr;
    std::vector<const CallDecision*> decisions;
    const bool isCall = site != nullptr && !javaCalleeOf({this, instruction}).isEmpty();
    for (const CallDecision& call : site ? std::span(site->calls) : std::span<const CallDecision>()) {
        if (!isCall || call.outcome != CallDecision::Outcome::Inlined)
            decisions.push_back(&call);
    }
    return decisions;
}

const ProfiledCode& profiledCodeOf(const ForkRef& fork, const MachineCode& code)
{
    return fork.memo().of(&code, [&] { return ProfiledCode(code, compileRecordOf(fork, code.compilation.origin)); });
}

QString javaCalleeOf(const InstructionRef& call)
{
    const MachineCode& code = call.code();
    if (code.operations[call.index].control != Control::Call)
        return {};
    const Comments comments = parseComments(code.compilation.instructions[call.index]);
    const bool callsJava = comments.bytecode.starts_with("invoke") && !comments.relocation("runtime_call") &&
                           !call.labels().has(Idiom::UncommonTrap);
    return callsJava ? unescaped(trimmed(after(comments.bytecode, " "))) : QString();
}

bool isVirtualCall(const InstructionRef& call)
{
    const Comments comments = parseComments(call.code().compilation.instructions[call.index]);
    // A JIT may look the target up in line, and call it through a register.
    const bool isLookedUp =
        call.code().operations[call.index].targetText.empty() && comments.relocations.empty() &&
        !javaCalleeOf(call).isEmpty() &&
        (comments.bytecode.starts_with("invokevirtual") || comments.bytecode.starts_with("invokeinterface"));
    return isLookedUp || comments.relocation("virtual_call");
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
