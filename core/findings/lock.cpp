#include "core/findings/rule_context.h"
#include "core/support/text.h"

// Taking and releasing a monitor, or a lock of java.util.concurrent:
//            or   $0x1,%rax
//            lock cmpxchg %r10,(%r11)
//     26.7%  jne  <slow path>

namespace asmheat {

namespace {

/// Whether nothing with a stack of its own lies between the compilation's prologue and the instruction.
bool followsPrologue(const InstructionRef& instruction)
{
    const auto isOfPrologue = [&instruction](int index) {
        return instruction.profiled->idioms.of(index).has(Idiom::Prologue);
    };
    const auto isOfBytecode = [&instruction](const PrintedStack& stack) {
        return stack.instruction < instruction.index && stack.frames.front().bci != -1;
    };
    return std::ranges::any_of(std::views::iota(0, instruction.index), isOfPrologue) &&
           std::ranges::none_of(instruction.profiled->inlining.stacks, isOfBytecode);
}

/// Empty unless the instruction is of a monitor that a method takes before its first bytecode.
Method methodEnteredAt(const InstructionRef& instruction)
{
    const auto frames = instruction.frames();
    if (frames.empty() || frames.front().bci != -1 || !instruction.labels().has(Idiom::Lock))
        return {};
    // C2 also gives the compiled method's entry to code that has no position of its own.
    return frames.size() > 1 || followsPrologue(instruction) ? frames.front().method : Method();
}

} // namespace

bool isForLocking(const QString& function)
{
    return containsAny(function, {"ObjectMonitor::"_L1, "ObjectSynchronizer::"_L1, "LightweightSynchronizer::"_L1,
                                  "complete_monitor_"_L1, "monitor_enter_helper"_L1, "monitor_exit_helper"_L1});
}

Findings Lock::findIn(const RuleContext& context)
{
    const SampleFilter ofMonitors = context.inJvm(isForLocking);
    const double inJvm = context.percentWhere(ofMonitors);
    Finding finding = context.findingAt(Lock{inJvm}, context.instructionsFor(Purpose::Lock), ofMonitors);
    for (Finding::Site& site : finding.sites) {
        const Method method = site.instruction.transform(methodEnteredAt).value_or(Method());
        if (&site == &finding.sites.front())
            finding.evidence = Lock{inJvm, method};
        // HotSpot gives a method's entry the line of its first statement, which has nothing to do with the lock.
        if (!method.isEmpty() && method == site.java.method)
            site.java.line.reset();
    }
    return {madeCertain(finding)};
}

} // namespace asmheat
