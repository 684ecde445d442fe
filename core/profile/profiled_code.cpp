#include "core/profile/profiled_code.h"

#include "core/profile/false_frames.h"
#include "core/read/saved/compile_log.h"
#include "core/support/scan.h"
#include "core/support/text.h"

namespace asmheat {

ProfiledCode::ProfiledCode(const ForkRef& fork, const MachineCode& machineCode)
    : code(machineCode)
    , idioms(idiomsOf(*fork.log, machineCode))
    , record(compileRecordOf(fork, machineCode.compilation.origin))
    , inlining(machineCode, idioms, record)
    , blames(machineCode, idioms, [this](int branch) {
        constexpr double leastOfRarerWay = 0.02;
        const SiteRecord* site = siteOf(inlining.framesOf(branch));
        return site && site->branch && site->branch->shareOfRarerWay() < leastOfRarerWay;
    })
{
}

const SiteRecord* ProfiledCode::siteOf(std::span<const Frame> frames) const
{
    if (!record)
        return nullptr;
    const auto found = record->sites.find(pathOf(frames));
    return found == record->sites.end() ? nullptr : &found->second;
}

std::vector<const CallDecision*> ProfiledCode::decisionsAt(int instruction) const
{
    const SiteRecord* site = inlining.printedAt(instruction) ? siteOf(inlining.framesOf(instruction)) : nullptr;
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
    return fork.log->analysis.of(&code, [&] { return ProfiledCode(fork, code); });
}

QString javaCalleeOf(const Spot& call)
{
    const MachineCode& code = call.in->code;
    if (code.operations[call.instruction].control != Control::Call)
        return {};
    const Comments comments = parseComments(code.compilation.instructions[call.instruction]);
    const bool callsJava = comments.bytecode.starts_with("invoke") && !comments.relocation("runtime_call") &&
                           !call.in->idioms.of(call.instruction).has(Idiom::UncommonTrap);
    return callsJava ? unescaped(trimmed(after(comments.bytecode, " "))) : QString();
}

bool isVirtualCall(const Spot& call)
{
    return parseComments(call.in->code.compilation.instructions[call.instruction])
        .relocation("virtual_call")
        .has_value();
}

} // namespace asmheat
