#include "core/output/explanation_json.h"

#include "core/findings/explained.h"
#include "core/output/json.h"
#include "core/profile/heat_scale.h"
#include "core/profile/users_lines.h"
#include "core/support/text.h"
#include "core/wording/call_text.h"
#include "core/wording/caution_text.h"
#include "core/wording/finding_text.h"

namespace asmheat {

namespace {

QJsonArray nodesToJson(const CallTree& tree, const HeatScale& scale, std::vector<int> nodes);

QJsonObject treeNodeToJson(const CallTree& tree, const HeatScale& scale, int index)
{
    // In the order of `CodeKind`, and of `CallDecision::Outcome`.
    static constexpr std::array kinds{"method"_L1,      "harness"_L1, "unprinted"_L1,    "other-compiled"_L1,
                                      "interpreter"_L1, "stub"_L1,    "outside-java"_L1, "binary"_L1,
                                      "symbol"_L1,      "waiting"_L1, "cut-stack"_L1,    "logging"_L1,
                                      "unlisted"_L1};
    static constexpr std::array calls{"called"_L1, "inlined"_L1, "intrinsic"_L1};
    const CallTree::Node& node = tree.nodes[index];
    const auto percent = [&](double heat) { return toJson(tree.whole > 0 ? scale.percent(heat) : std::nullopt); };
    QStringList callers;
    for (const InstructionRef& site : node.parent ? std::span<const InstructionRef>() : node.callSites)
        callers << tree.nodes[tree.nodeAt(site).value_or(index)].method.printed();
    callers.removeDuplicates();
    callers.removeAll(QString());
    return {{u"method"_s, toJson(node.method)},
            {u"title"_s, nodeTitle(node)},
            {u"kind"_s, kinds.at(std::to_underlying(node.kind))},
            {u"total"_s, percent(node.total)},
            {u"self"_s, percent(node.self)},
            {u"lines"_s, toJsonArray(node.lines, std::identity())},
            {u"call"_s, node.call ? calls.at(std::to_underlying(*node.call)) : QJsonValue()},
            {u"reason"_s, toJson(node.decision ? node.decision->reason : QString())},
            {u"callers"_s, QJsonArray::fromStringList(callers)},
            {u"children"_s, nodesToJson(tree, scale, node.children)}};
}

QJsonArray nodesToJson(const CallTree& tree, const HeatScale& scale, std::vector<int> nodes)
{
    std::erase_if(nodes, [&tree](int node) { return tree.isMeasured && tree.nodes[node].total == 0; });
    return toJsonArray(nodes, [&](int node) { return treeNodeToJson(tree, scale, node); });
}

QJsonArray linesToJson(const Profile& profile)
{
    return toJsonArray(usersLinesOf(profile), [&profile](const UsersLine& line) {
        return QJsonObject{{u"method"_s, toJson(line.java.method)},
                           {u"line"_s, toJson(line.java.line)},
                           {u"percent"_s, toJson(profile.scale.percent(line.heat))}};
    });
}

QJsonArray threadsToJson(const Samples& samples)
{
    // In the order of `Samples::Role`.
    static constexpr std::array roles{"benchmark"_L1, "java"_L1, "jvm"_L1};
    auto threads = filtered(samples.threads, [](const Samples::Thread& thread) {
        return thread.cores != 0 || thread.role == Samples::Role::Benchmark;
    });
    std::ranges::stable_sort(threads, std::greater(), &Samples::Thread::cores);
    return toJsonArray(threads, [](const Samples::Thread& thread) {
        return QJsonObject{{u"name"_s, thread.name},
                           {u"role"_s, roles.at(std::to_underlying(thread.role))},
                           {u"cores"_s, toJson(thread.cores)}};
    });
}

QJsonObject programToJson(const ForkRef& fork, const Program& program)
{
    const auto& ending = fork.log->ending;
    return {{u"command"_s, program.jvm.command},
            {u"is_build_tool"_s, program.isBuildTool},
            {u"seconds"_s, toJson(fork.report().samples->seconds)},
            {u"processor_seconds"_s,
             toJson(HeatScale(fork).nanosecondsPerOperation().transform([](double time) { return time / 1e9; }))},
            {u"exit_status"_s, toJson(ending.value_or(Ending()).status)},
            {u"signal"_s, toJson(ending.value_or(Ending()).signal)},
            {u"was_stopped"_s, ending ? ending->wasStopped : QJsonValue()}};
}

QJsonObject findingToJson(const ForkRef& fork, const Finding& finding, const QString& thread)
{
    const FindingText text = describeFinding(fork, finding);
    return {{u"kind"_s, text.kind},
            {u"certain"_s, finding.isCertain},
            {u"percent"_s, toJson(finding.percent)},
            {u"title"_s, text.title},
            {u"evidence"_s, text.evidence},
            {u"advice"_s, text.advice},
            {u"thread"_s, toJson(thread)},
            {u"places"_s, toJsonArray(finding.sites, [](const Finding::Site& site) {
                 return QJsonObject{
                     {u"method"_s, toJson(site.java.method)},
                     {u"line"_s, toJson(site.java.line)},
                     {u"address"_s, addressToJson(site.instruction.transform(&InstructionRef::address))}};
             })}};
}

} // namespace

QJsonObject explanationToJson(const Place& place)
{
    const Benchmark& benchmark = place.log->benchmarks[place.benchmark.value_or(0)];
    QJsonObject json = identityToJson(benchmark);
    const auto fork = Place{place.log, place.benchmark, place.fork ? place.fork : typicalFork(benchmark)}.forkRef();
    json.insert("fork"_L1, fork ? numberOfFork(benchmark, fork->forkIndex) : QJsonValue());
    for (const auto member : {"cautions"_L1, "findings"_L1, "tree"_L1, "lines"_L1, "working_threads"_L1})
        json.insert(member, QJsonArray());
    for (const auto member : {"stacks"_L1, "sums_forks"_L1})
        json.insert(member, false);
    for (const auto member : {"threads"_L1, "untimed_percent"_L1, "program"_L1})
        json.insert(member, QJsonValue());
    if (!fork)
        return json;
    json.insert("cautions"_L1, toJsonArray(cautionsOf(*fork), [&fork](const Caution& caution) {
                    const CautionText text = describeCaution(*fork, caution);
                    return QJsonObject{{u"kind"_s, text.kind}, {u"title"_s, text.title}, {u"advice"_s, text.advice}};
                }));
    const Explained explained(*fork, !place.fork);
    const Profile& profile = explained.profile();
    QJsonArray findings =
        toJsonArray(findingsOf(*fork), [&fork](const Finding& each) { return findingToJson(*fork, each, {}); });
    json.insert("working_threads"_L1, toJsonArray(explained.workingThreads, [&](const WorkingThreads& threads) {
                    for (const Finding& finding : threads.diagnosis.shown)
                        findings.append(findingToJson(*fork, finding, threads.group.name));
                    return QJsonObject{{u"name"_s, threads.group.name},
                                       {u"cores"_s, toJson(threads.group.cores)},
                                       {u"lines"_s, linesToJson(threads.profile)},
                                       {u"tree"_s, nodesToJson(threads.profile.tree, threads.profile.scale,
                                                               threads.profile.tree.roots)}};
                }));
    json.insert("findings"_L1, findings);
    json.insert("tree"_L1, nodesToJson(profile.tree, profile.scale, profile.tree.roots));
    json.insert("lines"_L1, linesToJson(profile));
    json.insert("sums_forks"_L1, explained.ofAllForks.has_value());
    if (explained.outside) {
        json.insert("stacks"_L1, true);
        if (benchmark.program)
            json.insert("program"_L1, programToJson(*fork, *benchmark.program));
        json.insert("threads"_L1, threadsToJson(*fork->report().samples));
        json.insert("untimed_percent"_L1, toJson(explained.outside->untimedPercent));
    }
    return json;
}

} // namespace asmheat
