#include "core/findings/survey.h"
#include "core/support/text.h"

// Taking and releasing a monitor, or a lock of java.util.concurrent:
//            or   $0x1,%rax
//            lock cmpxchg %r10,(%r11)
//     26.7%  jne  <slow path>

namespace asmheat {

namespace {

/// Whether nothing with a stack of its own lies between the compilation's prologue and the instruction.
bool followsPrologue(const Spot& spot)
{
    const auto isOfPrologue = [&spot](int index) { return spot.in->idioms.of(index).has(Idiom::Prologue); };
    const auto isOfBytecode = [&spot](const Inlining::Stack& stack) {
        return stack.instruction < spot.instruction && stack.frames.front().bci != -1;
    };
    return std::ranges::any_of(std::views::iota(0, spot.instruction), isOfPrologue) &&
           std::ranges::none_of(spot.in->inlining.stacks, isOfBytecode);
}

/// Empty unless the instruction is of a monitor that a method takes before its first bytecode.
QString methodEnteredAt(const Spot& spot)
{
    const auto frames = spot.frames();
    if (frames.empty() || frames.front().bci != -1 || !spot.in->idioms.of(spot.instruction).has(Idiom::Lock))
        return {};
    // C2 also gives the compiled method's entry to code that has no position of its own.
    return frames.size() > 1 || followsPrologue(spot) ? unescaped(frames.front().method) : QString();
}

} // namespace

std::span<const QLatin1StringView> lockingFunctions()
{
    static constexpr std::array parts{"ObjectMonitor::"_L1,   "ObjectSynchronizer::"_L1, "LightweightSynchronizer::"_L1,
                                      "complete_monitor_"_L1, "monitor_enter_helper"_L1, "monitor_exit_helper"_L1};
    return parts;
}

Findings Lock::findIn(const Survey& survey)
{
    const double inJvm = survey.percentInJvm(lockingFunctions());
    Finding finding = survey.findingAt(Lock{inJvm}, survey.spotsOf(Work::Lock));
    for (Finding::Site& site : finding.sites) {
        const QString method = methodEnteredAt(site.spot);
        if (&site == &finding.sites.front())
            finding.evidence = Lock{inJvm, method};
        // HotSpot gives a method's entry the line of its first statement, which has nothing to do with the lock.
        if (!method.isEmpty() && method == site.java.method)
            site.java.line.reset();
    }
    finding.percent += inJvm;
    finding.isCertain = true;
    return {finding};
}

} // namespace asmheat
