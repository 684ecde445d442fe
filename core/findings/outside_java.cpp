#include "core/findings/survey.h"
#include "core/support/text.h"

#include <QRegularExpression>

// Much of the time in the collector, the compiler, the kernel or a library:
//     18.3%  libjvm.so  G1ParScanThreadState::trim_queue_to_threshold
//     11.0%  libjvm.so  G1CMTask::drain_local_queue

namespace asmheat {

namespace {

using Part = OutsideJava::Part;

Part partOfJvm(const QString& function)
{
    static const QRegularExpression collects(
        uR"(\b(G1|PS[A-Z]|Z[A-Z][a-z]|X[A-Z][a-z]|Shenandoah|ParNew|CMS|DefNew|MarkSweep|ParCompaction|ParMarkBitMap|SerialFullGC|OopOopIterate|\w*TaskTerminator|GenericTaskQueue|CardTable|HeapRegion))"_s);
    static const QRegularExpression compiles(
        uR"(^(Phase[A-Z]|Node(_\w+)?::|Compile::|Matcher::|IndexSet|LinearScan|GraphBuilder|ci[A-Z]|Type\w*::))"_s);
    if (function.contains(collects) && !function.contains("AccessBarrier"_L1))
        return Part::Collector;
    return function.contains(compiles) ? Part::Compiler : Part::Runtime;
}

struct Tally
{
    double percent = 0;
    QStringList symbols;

    void add(const Survey& survey, const MethodShare& share)
    {
        percent += survey.percent(share.heat);
        if (!share.origin.method.isEmpty() && !share.origin.method.contains("unknown"_L1))
            symbols << share.origin.method;
    }
};

} // namespace

Findings OutsideJava::findIn(const Survey& survey)
{
    // Any run has a few percent here.
    constexpr double leastPercent = 15;
    const double claimed = survey.percentInJvm(allocatingFunctions()) + survey.percentInJvm(lockingFunctions()) +
                           survey.percentInJvm(throwingFunctions());
    std::map<std::pair<Part, QString>, Tally> tallies;
    double logging = 0;
    for (const MethodShare& share : survey.shares()) {
        const Origin& origin = share.origin;
        if (share.kind == CodeKind::Kernel)
            tallies[{Part::Kernel, {}}].add(survey, share);
        else if (share.kind == CodeKind::Library)
            tallies[{Part::Library, origin.source}].add(survey, share);
        else if (share.kind == CodeKind::Jvm)
            tallies[{partOfJvm(origin.method), {}}].add(survey, share);
        logging += share.kind == CodeKind::Logging ? survey.percent(share.heat) : 0;
    }
    // The runtime's other functions mostly serve those that another finding has named.
    if (claimed >= leastPercent / 3)
        tallies.erase({Part::Runtime, {}});
    Findings findings;
    for (const auto& [where, tally] : tallies) {
        // About as much of the logging again is in functions too small for JMH to name.
        if (tally.percent >= leastPercent + logging)
            findings.push_back({OutsideJava{where.first, where.second, tally.symbols}, tally.percent, true});
    }
    return findings;
}

} // namespace asmheat
