#include "core/findings/survey.h"
#include "core/support/text.h"

#include <QRegularExpression>

// The Vector API's plain Java, which runs wherever C2 has no intrinsic for an operation or cannot tell the species:
//     21.4%  c2  jdk.incubator.vector.IntVector::bOpTemplate
//      9.8%  c2  jdk.incubator.vector.IntVector::lambda$compareTemplate$56

namespace asmheat {

Findings VectorFallback::findIn(const Survey& survey)
{
    static const QRegularExpression worksByLane(
        uR"(^jdk\.incubator\.vector\..*::(lambda\$|([ubtrv]|ld|st|ldLong|stLong)Op|bTest|rvOp))"_s);
    const CallTree& tree = survey.tree();
    const CallTree::Node* hottest = nullptr;
    std::vector<Spot> spots;
    double heat = 0;
    for (std::vector<int> pending = tree.roots; !pending.empty();) {
        for (const int index : std::exchange(pending, {})) {
            const CallTree::Node& node = tree.nodes[index];
            if (!node.name.contains(worksByLane)) {
                std::ranges::copy(node.children, std::back_inserter(pending));
                continue;
            }
            heat += node.total;
            hottest = hottest && hottest->total >= node.total ? hottest : &node;
            if (node.spot && !std::ranges::contains(spots, *node.spot))
                spots.push_back(*node.spot);
        }
    }
    if (!hottest)
        return {};
    Finding finding = survey.findingAt(VectorFallback{hottest->name}, spots);
    finding.percent = survey.percent(heat);
    finding.isCertain = true;
    return {finding};
}

} // namespace asmheat
