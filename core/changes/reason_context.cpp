#include "core/changes/reason_context.h"

#include <set>

namespace asmheat {

namespace {

const CostlyCall* costlyCallOf(const Reason& reason)
{
    const auto* found = std::get_if<FindingChange>(&reason.evidence);
    return found
               ? std::get_if<CostlyCall>(&(found->finding.left ? found->finding.left : found->finding.right)->evidence)
               : nullptr;
}

} // namespace

ReasonContext::ReasonContext(const Changes& changes, const CodeChanges& code)
    : m_changes(changes)
    , m_code(code)
{
    for (const LeftOrRight which : leftAndRight)
        m_isTaken[which].resize(profile(which).attribution.samples.size());
}

std::vector<int> ReasonContext::samplesWhere(LeftOrRight which, const SampleFilter& matches) const
{
    const std::vector<AttributedSample>& samples = profile(which).attribution.samples;
    return indicesWhere(samples, [&](int index) { return !m_isTaken[which][index] && matches(samples[index]); });
}

void ReasonContext::addSamples(Reason& reason, LeftOrRight which, const SampleFilter& matches) const
{
    auto all = samplesWhere(which, matches) | std::ranges::to<std::set>();
    all.insert(reason.samples[which].begin(), reason.samples[which].end());
    reason.samples[which].assign(all.begin(), all.end());
}

std::vector<int> ReasonContext::samplesOf(LeftOrRight which, const TimeChange& part) const
{
    const CallTree& tree = profile(which).tree;
    return samplesWhere(which, [&](const AttributedSample& sample) {
        return std::ranges::binary_search(part.nodes[which], tree.nodeOfStack[sample.stack]);
    });
}

std::vector<int> ReasonContext::samplesBelow(LeftOrRight which, const Method& method) const
{
    const auto isOfMethod = [&method](const StackEntry& entry) { return entry.method == method; };
    return samplesWhere(which, samplesWithin(profile(which), isOfMethod));
}

Sides<double> ReasonContext::amountsOf(const Sides<std::vector<int>>& samples) const
{
    return {amountOf(LeftOrRight::Left, samples.left), amountOf(LeftOrRight::Right, samples.right)};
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
    reason.amount = amountsOf(reason.samples);
    const LeftOrRight heavy = reason.heavier();
    std::map<EditedLine, std::vector<int>> byLine;
    for (const int index : reason.samples[heavy]) {
        if (const auto line = m_changes.editOfStack[heavy][profile(heavy).attribution.samples[index].stack])
            byLine[*line].push_back(index);
    }
    std::erase_if(
        byLine, [&](const auto& each) { return amountOf(heavy, each.second) < (1 - most) / 2 * reason.amount[heavy]; });
    if (byLine.empty() || amountOf(heavy, byLine | std::views::values | std::views::join |
                                              std::ranges::to<std::vector>()) < most * reason.amount[heavy])
        return reason;

    for (const LeftOrRight which : leftAndRight) {
        addSamples(reason, which, [&](const AttributedSample& sample) {
            const auto& line = m_changes.editOfStack[which][sample.stack];
            const auto isInItsHunk = [&line](const auto& each) { return line && each.first.isInHunkOf(*line); };
            return line && (which == heavy ? byLine.contains(*line) : std::ranges::any_of(byLine, isInItsHunk));
        });
    }
    reason.amount = amountsOf(reason.samples);
    return reason;
}

std::optional<Reason> ReasonContext::settled(Reason reason) const
{
    constexpr double mostGrowth = 1.05;
    const CostlyCall* call = costlyCallOf(reason);
    const auto* method = std::get_if<MethodOfOneSide>(&reason.evidence);
    if (call == nullptr && method == nullptr)
        return completed(std::move(reason));
    reason.amount = amountsOf(reason.samples);
    // Without a slower side, it is told by its own share.
    if (!m_changes.slower)
        return reason;
    const LeftOrRight heavy = reason.heavier();
    const double most =
        std::max(std::abs(reason.change()), method ? amountOf(heavy, samplesBelow(heavy, method->method)) : 0);
    reason = completed(std::move(reason));
    reason.exceedsItsCall = std::abs(reason.change()) > mostGrowth * most;
    return !reason.exceedsItsCall || (call && call->cause != CostlyCall::Cause::Unknown) ? std::optional(reason)
                                                                                         : std::nullopt;
}

Method ReasonContext::methodWithin(const Reason& reason) const
{
    std::map<Method, Sides<double>> amounts;
    std::map<Method, Sides<double>> amountsOfCalls;
    // By method: how far below the user's code it is, and the user's call that leads to it.
    std::map<Method, std::pair<int, Method>> places;
    for (const LeftOrRight which : leftAndRight) {
        if (!profile(which).tree.isMeasured)
            return {};
        const Attribution& attribution = profile(which).attribution;
        for (const int index : reason.samples[which]) {
            std::vector<StackEntry> entries = attribution.stacks.entriesOf(attribution.samples[index].stack);
            entries.resize(indexWhere(entries, &StackEntry::isUsers).value_or(0));
            std::erase_if(entries, [](const StackEntry& entry) {
                return entry.kind != CodeKind::Method || entry.method.isHidden();
            });
            std::set<Method> seen;
            for (const StackEntry& entry : entries | std::views::reverse) {
                if (seen.insert(entry.method).second) {
                    (seen.size() == 1 ? amountsOfCalls : amounts)[entry.method][which] +=
                        amountOf(which, std::array{index});
                    places.try_emplace(entry.method, countOf(seen), entries.back().method);
                }
            }
        }
    }
    const LeftOrRight heavy = reason.heavier();
    const LeftOrRight light = opposite(heavy);
    std::erase_if(places, [&](const auto& each) {
        const Sides<double> amount = amounts[each.first];
        const Sides<double> ofCall = amountsOfCalls[each.second.second];
        const bool isNearlyAllOfNewCall = ofCall[light] == 0 && amount[heavy] > 0.9 * ofCall[heavy];
        return each.second.first == 1 || isNearlyAllOfNewCall ||
               amount[light] > std::min(amount[heavy] / 10, reason.amount[light] / 2) ||
               amount.change() / reason.change() < 2.0 / 3;
    });
    return places.empty()
               ? Method()
               : std::ranges::min_element(places, {}, [](const auto& each) { return each.second.first; })->first;
}

void ReasonContext::take(const Reason& reason)
{
    for (const LeftOrRight which : leftAndRight) {
        for (const int index : reason.samples[which])
            m_isTaken[which][index] = true;
    }
}

} // namespace asmheat
