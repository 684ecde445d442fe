#include "core/wording/thread_text.h"

#include "core/support/text.h"
#include "core/wording/names.h"

namespace asmheat {

QString threadsText(const ThreadGroup& group)
{
    switch (group.kind) {
    case ThreadGroup::Kind::Java:
        return group.threads.size() == 1 ? u"the thread "_s + group.name
                                         : u"the %1 threads %2"_s.arg(grouped(countOf(group.threads)), group.name);
    case ThreadGroup::Kind::Collector: return u"the collector"_s;
    case ThreadGroup::Kind::Compiler: return u"the JIT"_s;
    case ThreadGroup::Kind::OtherJvm: return u"the JVM's other threads"_s;
    }
    Q_UNREACHABLE_RETURN({});
}

QString coresText(double cores)
{
    return fixed(cores, 2) + u" cores"_s;
}

QStringList outsideScoreText(const OutsideScore& outside)
{
    constexpr double leastPercent = 1;
    constexpr double fewestCores = 0.005;
    constexpr int mostNamed = 5;
    QStringList sentences;
    QStringList fixtures;
    for (const auto& [method, percent] : outside.fixtures | std::views::take(mostNamed)) {
        if (percent >= leastPercent)
            fixtures << (percent < outside.untimedPercent - leastPercent
                             ? u"%1 (%2%)"_s.arg(shortMethod(method), fixed(percent, 1))
                             : shortMethod(method));
    }
    if (!fixtures.isEmpty())
        sentences << u"Setup and teardown, which are untimed, took %1% of the benchmark's threads, in %2."_s.arg(
            fixed(outside.untimedPercent, 1), listed(fixtures));
    QStringList threads;
    for (const ThreadGroup& group : outside.groups) {
        if (!group.worksForBenchmark && group.cores >= fewestCores && threads.size() < mostNamed)
            threads << (threads.isEmpty() ? u"%1 used %2"_s.arg(threadsText(group), coresText(group.cores))
                                          : u"%1 %2"_s.arg(threadsText(group), fixed(group.cores, 2)));
    }
    if (!threads.isEmpty())
        sentences << capitalised(listed(threads)) + u'.';
    return sentences;
}

QString estimatedCallersText(const Samples& samples)
{
    constexpr double leastShare = 0.03;
    double whole = 0;
    double estimated = 0;
    for (const Samples::Sample& sample : samples.all | std::views::filter(isTimed)) {
        whole += sample.weight;
        estimated += sample.isCallerEstimated ? sample.weight : 0;
    }
    return estimated > leastShare * whole
               ? u"The profiler lost the callers of %1% of the samples. Their split is estimated from the code around them."_s
                     .arg(fixed(100 * estimated / whole, 0))
               : QString();
}

} // namespace asmheat
