#include "core/code/idioms/instruction_window.h"
#include "core/findings/rule_context.h"

// Several threads, and an access to one address that takes far longer than one to a cache line that the core holds.
// Only the processor's counters could prove that another core keeps taking the line away:
//            incq 0x10(%rsi)
//     91.0%  movzbl 0x94(%r13),%r10d

namespace asmheat {
namespace {

/// Until JDK 22 each search stores what it found in the class, next to where the list hangs. Where threads keep doing
/// that, loading the list takes longer than searching it.
Finding overTypeCache(const RuleContext& context)
{
    constexpr double leastFactor = 2;
    const std::vector<InstructionRef> all = context.instructionsFor(Purpose::SupertypeScan);
    const auto searches = filtered(all, [](const InstructionRef& each) {
        return each.semantics().name.starts_with("rep ") || each.semantics().condition;
    });
    const bool isHashed =
        std::ranges::any_of(all, [](const InstructionRef& each) { return each.semantics().name.ends_with("cnt"); });
    if (isHashed || context.percentOn(all) < (1 + leastFactor) * context.percentOn(searches))
        return {};
    return context.findingAt(Contention{true, context.workload().threads}, all);
}

/// A field of an object that the code reaches through fields which it never writes, or an element at an index that
/// it gets in that way.
bool isAtOneAddress(const InstructionWindow& window, int index, const std::set<std::int64_t>& writtenOffsets,
                    int depth = 0)
{
    constexpr int deepest = 4;
    const MachineCode& code = window.code();
    const auto isSteady = [&](std::optional<Register> reg) {
        const auto writer = window.writerOf(index, reg);
        if (!writer || reg.value_or(Register()).bank == Bank::Stack || code.loopAt(*writer) != code.loopAt(index))
            return true;
        const bool isPlain = window.loads(*writer) ? !writtenOffsets.contains(window.memoryOf(*writer)->value)
                                                   : window.is(*writer, {"mov", "movsx", "lea", "shl", "lsl"});
        return isPlain && depth < deepest && isAtOneAddress(window, *writer, writtenOffsets, depth + 1);
    };
    return std::ranges::all_of(window.semantics(index).operands, [&](const Operand& operand) {
        return (depth == 0 && operand.kind != OperandKind::Memory) ||
               (isSteady(operand.base) && isSteady(operand.index));
    });
}

bool isOnHeap(const InstructionWindow& window, int index)
{
    return window.loadsOrStores(index) && window.memoryOf(index)->base.value_or(Register()).bank == Bank::General &&
           !window.threadFieldOf(index);
}

/// The time is known only of what runs once in an operation.
Finding overFields(const RuleContext& context)
{
    constexpr double leastPercent = 10;
    // About three times what each takes where no other core wants the line.
    constexpr double leastOfAccess = 4;
    constexpr double leastOfFence = 20;
    std::vector<InstructionRef> instructions;
    double least = 0;
    bool stores = false;
    for (const ProfiledCode* profiled : context.code()) {
        const InstructionWindow window(profiled->code);
        std::set<std::int64_t> writtenOffsets;
        std::vector<InstructionRef> accesses;
        for (const int index : indicesOf(profiled->code.operations)) {
            const InstructionRef each{profiled, index};
            const Purpose purpose = context.purposeOf(each);
            const bool isPlain = purpose == Purpose::Other && isOnHeap(window, index) &&
                                 !each.labels().has(Idiom::JmhLoop) && !each.labels().has(Idiom::SafepointPoll);
            if (isPlain && window.semantics(index).stores)
                writtenOffsets.insert(window.memoryOf(index)->value);
            if ((isPlain || purpose == Purpose::Fence) && !each.isInLoop() &&
                context.percentOn({&each, 1}) >= leastPercent)
                accesses.push_back(each);
        }
        std::erase_if(accesses,
                      [&](const InstructionRef& each) { return !isAtOneAddress(window, each.index, writtenOffsets); });
        for (const InstructionRef& each : accesses)
            least = std::max(least, context.purposeOf(each) == Purpose::Fence ? leastOfFence : leastOfAccess);
        appendTo(instructions, accesses);
        stores = stores || !writtenOffsets.empty();
    }
    // A method that is called from a loop runs any number of times.
    const bool loops = std::ranges::any_of(context.loops(), [](const HotLoop* loop) { return loop->calls > 0; });
    if (instructions.empty() || !stores || loops || context.nanosecondsOf(context.percentOn(instructions)) < least)
        return {};
    return context.findingAt(Contention{false, context.workload().threads}, instructions);
}

} // namespace

Findings Contention::findIn(const RuleContext& context)
{
    return context.workload().threads < 2 ? Findings() : Findings{overTypeCache(context), overFields(context)};
}

} // namespace asmheat
