#include "core/findings/survey.h"
#include "core/support/text.h"

// A call whose receiver has more types than the JIT can bet on, so that a stub looks the method up each time:
//     14.2%  call   ;*invokeinterface area {virtual_call}
//     27.1%  itable stub
//     37.0%  Square::area, Rect::area, Tri::area, Dot::area

namespace asmheat {

Findings MegamorphicCall::findIn(const Survey& survey)
{
    constexpr double leastInStubs = 2;
    constexpr double leastOfTarget = 0.5;
    const CallTree& tree = survey.tree();
    const auto isStub = [&tree](int node) { return tree.nodes[node].name.contains("VtableStub"_L1); };
    MegamorphicCall found;
    for (const int node : indicesOf(tree.nodes))
        found.inStubs += isStub(node) ? survey.percent(tree.nodes[node].total) : 0;

    std::vector<Spot> calls;
    std::map<Spot, QStringList> targetsOfCall;
    for (const auto& [call, callees] : tree.callees) {
        if (!survey.covers(call) || !isVirtualCall(call))
            continue;
        QStringList& targets = targetsOfCall[call];
        for (const int callee : callees) {
            if (!isStub(callee) && survey.percent(tree.nodes[callee].total) >= leastOfTarget)
                targets << tree.nodes[callee].name;
        }
        // With one receiver, the call goes through its inline cache and is merely not inlined.
        if (targets.size() > 1 || (targets.isEmpty() && std::ranges::any_of(callees, isStub)))
            calls.push_back(call);
    }
    if (calls.empty() && found.inStubs < leastInStubs)
        return {};
    Finding finding = survey.findingAt({}, calls);
    QStringList all;
    for (const Spot& call : calls)
        all << targetsOfCall[call];
    all.removeDuplicates();
    for (const QString& target : std::as_const(all))
        finding.percent += survey.percentOn(survey.frameOf(target));
    if (!finding.sites.empty()) {
        found.callee = javaCalleeOf(finding.sites.front().spot);
        found.targets = targetsOfCall[finding.sites.front().spot];
    }
    finding.percent += found.inStubs;
    finding.isCertain = found.inStubs >= leastInStubs;
    finding.evidence = found;
    return {finding};
}

} // namespace asmheat
