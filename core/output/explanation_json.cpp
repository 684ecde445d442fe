#include "core/output/explanation_json.h"

#include "core/output/json.h"
#include "core/profile/heat_scale.h"
#include "core/support/text.h"
#include "core/wording/call_text.h"
#include "core/wording/caution_text.h"
#include "core/wording/finding_text.h"

namespace asmheat {

namespace {

QJsonObject treeNodeToJson(const CallTree& tree, const HeatScale& scale, int index)
{
    // In the order of `CodeKind`, and of `CallDecision::Outcome`.
    static constexpr std::array kinds{"method"_L1,      "harness"_L1, "unprinted"_L1,    "other-compiled"_L1,
                                      "interpreter"_L1, "stub"_L1,    "outside-java"_L1, "binary"_L1,
                                      "symbol"_L1,      "logging"_L1, "unlisted"_L1};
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
            {u"children"_s, toJsonArray(node.children, [&](int child) { return treeNodeToJson(tree, scale, child); })}};
}

QJsonObject findingToJson(const ForkRef& fork, const Finding& finding)
{
    const FindingText text = describeFinding(fork, finding);
    return {{u"kind"_s, text.kind},
            {u"certain"_s, finding.isCertain},
            {u"percent"_s, toJson(finding.percent)},
            {u"title"_s, text.title},
            {u"evidence"_s, text.evidence},
            {u"advice"_s, text.advice},
            {u"places"_s, toJsonArray(finding.sites, [](const Finding::Site& site) {
                 return QJsonObject{
                     {u"method"_s, toJson(site.java.method)},
                     {u"line"_s, toJson(site.java.line)},
                     {u"address"_s, addressToJson(site.instruction.transform(&InstructionRef::address))}};
             })}};
}

QJsonObject benchmarkExplained(const Place& place)
{
    QJsonObject json = identityToJson(place.log->benchmarks[place.benchmark.value_or(0)]);
    const auto fork = place.forkRef();
    json.insert("fork"_L1, fork ? numberOfFork(fork->benchmark(), fork->forkIndex) : QJsonValue());
    for (const auto member : {"cautions"_L1, "findings"_L1, "tree"_L1})
        json.insert(member, QJsonArray());
    if (!fork)
        return json;
    json.insert("cautions"_L1, toJsonArray(cautionsOf(*fork), [&fork](const Caution& caution) {
                    const CautionText text = describeCaution(*fork, caution);
                    return QJsonObject{{u"kind"_s, text.kind}, {u"title"_s, text.title}, {u"advice"_s, text.advice}};
                }));
    json.insert("findings"_L1,
                toJsonArray(findingsOf(*fork), [&fork](const Finding& each) { return findingToJson(*fork, each); }));
    const CallTree& tree = callTreeOf(*fork);
    const HeatScale scale(*fork);
    json.insert("tree"_L1, toJsonArray(tree.roots, [&](int root) { return treeNodeToJson(tree, scale, root); }));
    return json;
}

} // namespace

QJsonObject explanationToJson(std::span<const Place> benchmarks)
{
    return {{u"format"_s, jsonFormat}, {u"benchmarks"_s, toJsonArray(benchmarks, benchmarkExplained)}};
}

} // namespace asmheat
