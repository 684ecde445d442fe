#include "core/changes/reason_context.h"

// With no mechanism to name, the edited lines or the methods whose time has changed:
//     104 µs  Csv.sumById       |     40 µs  Csv.sumById

namespace asmheat {
namespace {

std::optional<JavaLine> lineWithMostOf(const Attribution& attribution, const std::vector<int>& samples)
{
    std::map<JavaLine, double> weights;
    double whole = 0;
    for (const int index : samples) {
        weights[attribution.usersLineIn(attribution.samples[index].stack).value_or(JavaLine())] +=
            attribution.samples[index].weight;
        whole += attribution.samples[index].weight;
    }
    const auto most =
        std::ranges::find_if(weights, [whole](const auto& each) { return each.first.line && each.second > whole / 2; });
    return most == weights.end() ? std::nullopt : std::optional(most->first);
}

} // namespace

Reasons EditedLines::findIn(const ReasonContext& context)
{
    const Changes& changes = context.changes();
    std::map<std::pair<int, int>, Sides<std::vector<int>>> byHunk;
    for (const LeftOrRight which : leftAndRight) {
        const std::vector<AttributedSample>& samples = context.profile(which).attribution.samples;
        for (const int index : indicesOf(samples)) {
            if (const auto& line = changes.editOfStack[which][samples[index].stack]; line && changes.slower)
                byHunk[{line->edit, line->hunk}][which].push_back(index);
        }
    }
    Reasons reasons;
    for (const auto& [at, samples] : byHunk)
        reasons.push_back({EditedLines{&changes.edits[at.first], changes.edits[at.first].hunks[at.second]}, samples});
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
