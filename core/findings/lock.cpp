#include "core/findings/survey.h"
#include "core/support/text.h"

// Taking and releasing a monitor, or a lock of java.util.concurrent:
//            or   $0x1,%rax
//            lock cmpxchg %r10,(%r11)
//     26.7%  jne  <slow path>

namespace asmheat {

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
    finding.percent += inJvm;
    finding.isCertain = true;
    return {finding};
}

} // namespace asmheat
