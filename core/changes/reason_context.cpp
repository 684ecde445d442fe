#include "core/changes/reason_context.h"

#include <set>

namespace asmheat {

ReasonContext::ReasonContext(const Changes& changes, const CodeChanges& code)
    : m_changes(changes)
    , m_code(code)
{
    for (const LeftOrRight which : leftAndRight)
        m_isTaken[which].resize(profile(which).attribution.samples.size());
}

std::vector<int> ReasonContext::samplesWhere(LeftOrRight which,
                                             const std::function<bool(const AttributedSample&)>& matches) const
{
    const std::vector<AttributedSample>& samples = profile(which).attribution.samples;
    return indicesWhere(samples, [&](int index) { return !m_isTaken[which][index] && matches(samples[index]); });
}

std::vector<int> ReasonContext::samplesOf(LeftOrRight which, const TimeChange& part) const
{
    const CallTree& tree = profile(which).tree;
    return samplesWhere(which, [&](const AttributedSample& sample) {
        return std::ranges::binary_search(part.nodes[which], tree.nodeOfStack[sample.stack]);
    });
}

double ReasonContext::amountOf(LeftOrRight which, std::span<const int> samples) const
{
    const Profile& own = profile(which);
    double weight = 0;
    for (const int index : samples)
        weight += m_isTaken[which][index] ? 0 : own.attribution.samples[index].weight;
    return m_changes.amountOf(which, weight);
}

Reason ReasonContext::completed(Reason reason) const
{
    constexpr double most = 0.8;
    const auto sum = [&] {
        reason.amount = {amountOf(LeftOrRight::Left, reason.samples.left),
                         amountOf(LeftOrRight::Right, reason.samples.right)};
    };
    sum();
    const LeftOrRight heavy = reason.heavier();
    const auto editOf = [this](LeftOrRight which, const AttributedSample& sample) {
        return m_changes.editOfStack[which][sample.stack];
    };
    std::map<EditedLine, std::vector<int>> byLine;
    for (const int index : reason.samples[heavy]) {
        if (const auto line = editOf(heavy, profile(heavy).attribution.samples[index]))
            byLine[*line].push_back(index);
    }
    std::erase_if(
        byLine, [&](const auto& each) { return amountOf(heavy, each.second) < (1 - most) / 2 * reason.amount[heavy]; });
    if (byLine.empty() || amountOf(heavy, byLine | std::views::values | std::views::join |
                                              std::ranges::to<std::vector>()) < most * reason.amount[heavy])
        return reason;

    for (const LeftOrRight which : leftAndRight) {
        std::set<int> all(reason.samples[which].begin(), reason.samples[which].end());
        std::ranges::copy(samplesWhere(which,
                                       [&](const AttributedSample& sample) {
                                           const auto line = editOf(which, sample);
                                           return line && (which == heavy
                                                               ? byLine.contains(*line)
                                                               : std::ranges::any_of(byLine | std::views::keys,
                                                                                     [&line](const EditedLine& each) {
                                                                                         return each.isInHunkOf(*line);
                                                                                     }));
                                       }),
                          std::inserter(all, all.end()));
        reason.samples[which].assign(all.begin(), all.end());
    }
    sum();
    return reason;
}

Method ReasonContext::methodWithin(const Reason& reason) const
{
    std::map<Method, Sides<double>> amounts;
    std::map<Method, int> depths;
    for (const LeftOrRight which : leftAndRight) {
        if (!profile(which).tree.isMeasured)
            return {};
        const Attribution& attribution = profile(which).attribution;
        for (const int index : reason.samples[which]) {
            std::vector<StackEntry> entries = attribution.stacks.entriesOf(attribution.samples[index].stack);
            entries.resize(indexWhere(entries, &StackEntry::isUsers).value_or(0));
            std::set<Method> seen;
            for (const StackEntry& entry : entries | std::views::reverse) {
                const bool isShown = entry.kind == CodeKind::Method && !entry.method.isHidden();
                if (isShown && seen.insert(entry.method).second && seen.size() > 1) {
                    amounts[entry.method][which] += amountOf(which, std::array{index});
                    depths.try_emplace(entry.method, countOf(seen));
                }
            }
        }
    }
    const LeftOrRight heavy = reason.heavier();
    std::erase_if(depths, [&](const auto& each) {
        const Sides<double> amount = amounts[each.first];
        return amount[opposite(heavy)] > amount[heavy] / 10 || (amount.right - amount.left) / reason.change() < 2.0 / 3;
    });
    return depths.empty() ? Method()
                          : std::ranges::min_element(depths, {}, &std::pair<const Method, int>::second)->first;
}

void ReasonContext::take(const Reason& reason)
{
    for (const LeftOrRight which : leftAndRight) {
        for (const int index : reason.samples[which])
            m_isTaken[which][index] = true;
    }
}

} // namespace asmheat
