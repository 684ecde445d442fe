#include "core/profile/threads.h"

#include "core/read/jfr/weighing.h"
#include "core/support/text.h"

#include <QRegularExpression>

namespace asmheat {

namespace {

std::vector<ThreadGroup> groupsOf(const Samples& samples)
{
    static const QRegularExpression lastNumber(uR"(\d+(?=\D*$))"_s);
    const bool isOfBenchmark = samples.isOfBenchmark();
    std::map<std::pair<ThreadGroup::Kind, QString>, ThreadGroup> groups;
    for (const int index : indicesOf(samples.threads)) {
        const Samples::Thread& thread = samples.threads[index];
        const ThreadGroup::Kind kind = kindOfThread(thread);
        if (thread.cores == 0 || thread.role == (isOfBenchmark ? Samples::Role::Benchmark : Samples::Role::Java))
            continue;
        const QString pattern =
            kind == ThreadGroup::Kind::Java ? QString(thread.name).replace(lastNumber, u"*"_s) : QString();
        ThreadGroup& group =
            groups.try_emplace({kind, pattern}, kind, pattern.isEmpty() ? pattern : thread.name).first->second;
        group.name = group.threads.empty() ? group.name : pattern;
        group.threads.push_back(index);
        group.cores += thread.cores;
    }
    auto all = groups | std::views::values | std::ranges::to<std::vector>();
    std::ranges::stable_sort(all, std::greater(), &ThreadGroup::cores);
    return all;
}

} // namespace

OutsideScore outsideScoreOf(const Samples& samples)
{
    constexpr double leastShareOfWaiting = 0.1;
    constexpr double fewestCores = 0.05;
    double timed = 0;
    double untimed = 0;
    double waitingForThreads = 0;
    std::map<Method, double> fixtures;
    for (const Samples::Sample& sample : samples.all) {
        if (isTimed(sample)) {
            timed += sample.weight;
            waitingForThreads +=
                sample.state >= ThreadState::Parked && sample.state <= ThreadState::InputOutput ? sample.weight : 0;
        } else if (sample.part == Samples::Part::Untimed) {
            untimed += sample.weight;
            fixtures[calledByJmhIn(samples.stacks, sample.stack)] += sample.weight;
        }
    }
    OutsideScore found{.untimedPercent = 100 * untimed / (timed + untimed), .groups = groupsOf(samples)};
    for (const auto& [method, weight] : fixtures)
        found.fixtures.emplace_back(method, 100 * weight / (timed + untimed));
    std::ranges::stable_sort(found.fixtures, std::greater(), [](const auto& each) { return each.second; });
    const bool waits = waitingForThreads >= leastShareOfWaiting * timed || !samples.coversTime();
    for (ThreadGroup& group : found.groups)
        group.worksForBenchmark = group.kind == ThreadGroup::Kind::Java && group.cores >= fewestCores &&
                                  (waits || group.name.startsWith("ForkJoinPool.commonPool"_L1));
    return found;
}

SampleChoice samplesOf(const ThreadGroup& group)
{
    return [threads = group.threads](const Samples::Sample& sample) {
        return std::ranges::binary_search(threads, sample.thread);
    };
}

ThreadGroup::Kind kindOfThread(const Samples::Thread& thread)
{
    static const QRegularExpression collects(u"^(GC |G1 |Z[A-Z]|X[A-Z]|Shenandoah|ParGC|Gang worker|CMS )"_s);
    if (thread.role != Samples::Role::Jvm)
        return ThreadGroup::Kind::Java;
    if (thread.name.contains(collects))
        return ThreadGroup::Kind::Collector;
    return containsAny(thread.name, {"Compiler"_L1, "JVMCI"_L1}) ? ThreadGroup::Kind::Compiler
                                                                 : ThreadGroup::Kind::OtherJvm;
}

} // namespace asmheat
