#include "core/changes/reason_context.h"
#include "core/findings/users_calls.h"

// With no mechanism to name, the edited lines or the methods whose time has changed:
//     104 µs  Csv.sumById       |     40 µs  Csv.sumById

namespace asmheat {
namespace {

/// What the stacks of more than half of the samples give. Empty where nothing is that common.
template<typename KeyOf, typename Key = std::invoke_result_t<KeyOf, int>>
Key mostOf(const Attribution& attribution, const std::vector<int>& samples, KeyOf keyOf)
{
    std::map<Key, double> weights;
    double whole = 0;
    for (const int index : samples) {
        weights[keyOf(attribution.samples[index].stack)] += attribution.samples[index].weight;
        whole += attribution.samples[index].weight;
    }
    const auto most = std::ranges::find_if(weights, [whole](const auto& each) { return each.second > whole / 2; });
    return most == weights.end() ? Key() : most->first;
}

std::optional<JavaLine> lineWithMostOf(const Attribution& attribution, const std::vector<int>& samples)
{
    const JavaLine line =
        mostOf(attribution, samples, [&](int stack) { return attribution.usersLineIn(stack).value_or(JavaLine()); });
    return line.line ? std::optional(line) : std::nullopt;
}

} // namespace

Reasons EditedLines::findIn(const ReasonContext& context)
{
    const Changes& changes = context.changes();
    if (changes.edits.empty())
        return {};
    std::map<std::pair<int, int>, Sides<std::vector<int>>> byHunk;
    for (const LeftOrRight which : leftAndRight) {
        const std::vector<AttributedSample>& samples = context.profile(which).attribution.samples;
        for (const int index : indicesOf(samples)) {
            if (const auto& line = changes.editOfStack[which][samples[index].stack]; line)
                byHunk[{line->edit, line->hunk}][which].push_back(index);
        }
    }
    Reasons reasons;
    const Sides<std::vector<UsersCall>> calls{usersCallsIn(context.profile(LeftOrRight::Left).attribution),
                                              usersCallsIn(context.profile(LeftOrRight::Right).attribution)};
    for (const auto& [at, samples] : byHunk) {
        EditedLines found{&changes.edits[at.first], changes.edits[at.first].hunks[at.second]};
        for (const LeftOrRight which : leftAndRight)
            found.mainCall[which] = mostOf(context.profile(which).attribution, samples[which],
                                           [&](int stack) { return calls[which][stack].callee; });
        reasons.push_back({found, samples});
    }
    return reasons;
}

Reasons MovedTime::findIn(const ReasonContext& context)
{
    const Changes& changes = context.changes();
    Reasons reasons;
    for (const TimeChange& part : changes.times.parts) {
        if (!changes.slower || part.part == TimeChange::Part::Rest || mayOnlyHaveMoved(part, changes.times))
            continue;
        const Sides<std::vector<int>> samples{context.samplesOf(LeftOrRight::Left, part),
                                              context.samplesOf(LeftOrRight::Right, part)};
        reasons.push_back(
            {MovedTime{&part, lineWithMostOf(context.profile(*changes.slower).attribution, samples[*changes.slower])},
             samples});
    }
    return reasons;
}

} // namespace asmheat
