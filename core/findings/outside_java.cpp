#include "core/findings/rule_context.h"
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
        uR"(^(Phase[A-Z]|Node(_\w+)?::|Compile::|Matcher::|IndexSet|LinearScan|LIR|GraphBuilder|GraphKit|Parse::|Compilation::|ci[A-Z]|Type\w*::))"_s);
    if (function.contains(collects) && !function.contains("AccessBarrier"_L1))
        return Part::Collector;
    return function.contains(compiles) ? Part::Compiler : Part::Runtime;
}

/// With the binary, for a library. Absent for a sample that is not in native code.
std::optional<std::pair<Part, QString>> partOf(const StackEntry& innermost)
{
    if (innermost.tier == Tier::Kernel)
        return {{containsAny(innermost.method.name(), {"_msr"_L1, "_pmu_"_L1, "perf_"_L1, "_pmc"_L1}) ? Part::Counters
                                                                                                      : Part::Kernel,
                 {}}};
    if (innermost.tier == Tier::Library)
        return {{Part::Library, innermost.method.binary()}};
    if (innermost.tier == Tier::Jvm)
        return {{partOfJvm(innermost.method.name()), {}}};
    return std::nullopt;
}

bool isClaimed(const QString& function)
{
    return isForAllocating(function) || isForLocking(function) || isForThrowing(function);
}

} // namespace

Findings OutsideJava::findIn(const RuleContext& context)
{
    // Any run has a few percent here.
    constexpr double leastPercent = 15;
    const Profile& profile = context.profile();
    std::map<std::pair<Part, QString>, std::set<const AttributedSample*>> samplesByPart;
    for (const AttributedSample& sample : profile.attribution.samples) {
        if (const auto part = partOf(context.innermostOf(sample)))
            samplesByPart[*part].insert(&sample);
    }
    // The runtime's other functions, and the C library's, mostly serve those that another finding has named, or the
    // interpreter.
    const double interpreted = percentInTier(profile, Tier::Interpreter);
    if (profile.percentWhere(context.inJvm(isClaimed)) >= leastPercent / 3 || interpreted >= leastPercent) {
        std::erase_if(samplesByPart, [&profile](const auto& each) {
            const auto& [where, library] = each.first;
            return where == Part::Runtime ||
                   (!profile.tree.isMeasured && library.contains(QRegularExpression(uR"(^libc[.-])"_s)));
        });
    }
    // About as much of the logging again is in functions too small for JMH to name.
    const double logging = percentInTier(profile, Tier::Profiler);

    Findings findings;
    for (const auto& [where, samples] : samplesByPart) {
        OutsideJava found{where.first, where.second};
        QHash<Method, double> weights;
        for (const AttributedSample* sample : samples) {
            const StackEntry& entry = context.innermostOf(*sample);
            if (entry.kind != CodeKind::Symbol)
                continue;
            weights[entry.method] += sample->weight;
            if (weights.value(entry.method) > weights.value(found.hottest, -1))
                found.hottest = entry.method;
        }
        Finding finding =
            context.findingAt(found, {}, [&samples](const AttributedSample& each) { return samples.contains(&each); });
        if (finding.percent >= leastPercent + logging)
            findings.push_back(madeCertain(std::move(finding)));
    }
    return findings;
}

} // namespace asmheat
