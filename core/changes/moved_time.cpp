#include "core/changes/reason_context.h"
#include "core/findings/users_calls.h"
#include "core/support/text.h"

#include <QRegularExpression>

// With no mechanism to name, the edited lines or the methods whose time has changed:
//     104 µs  Csv.sumById       |     40 µs  Csv.sumById

namespace asmheat {
namespace {

/// The line that has more than half of the samples.
std::optional<JavaLine> lineWithMostOf(const Attribution& attribution, const std::vector<int>& samples)
{
    std::map<JavaLine, double> weights;
    for (const int index : samples) {
        const AttributedSample& sample = attribution.samples[index];
        weights[attribution.usersLineIn(sample.stack).value_or(JavaLine())] += sample.weight;
    }
    const auto most = std::ranges::find_if(
        weights, [whole = sumOf(weights | std::views::values)](const auto& each) { return each.second > whole / 2; });
    return most != weights.end() && most->first.line ? std::optional(most->first) : std::nullopt;
}

bool isCallWritten(const Method& callee, const EditedLines& edited, LeftOrRight which)
{
    const QString name =
        callee.simpleName() == u"<init>" ? callee.holder().section(u'.', -1).section(u'$', -1) : callee.simpleName();
    const QRegularExpression call(uR"(\b%1\s*[(<])"_s.arg(QRegularExpression::escape(name)));
    return std::ranges::any_of(edited.lines[which].indices(),
                               [&](int line) { return edited.edit->lines[which][line].contains(call); });
}

/// Those with a twentieth of the lines' samples.
std::vector<Method> ownCallsOf(const EditedLines& edited, LeftOrRight which, const std::map<Method, double>& weights)
{
    const double least = sumOf(weights | std::views::values) / 20;
    auto calls = filtered(weights | std::views::keys, [&](const Method& callee) {
        return !callee.isEmpty() && weights.at(callee) >= least && isCallWritten(callee, edited, which) &&
               !isCallWritten(callee, edited, opposite(which));
    });
    std::ranges::stable_sort(calls, std::greater(), [&weights](const Method& callee) { return weights.at(callee); });
    return calls;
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
    const auto calls = onEachSide([&](LeftOrRight which) { return usersCallsIn(context.profile(which).attribution); });
    for (const auto& [at, samples] : byHunk) {
        EditedLines found{&changes.edits[at.first], changes.edits[at.first].hunks[at.second]};
        bool isWhole = true;
        for (const LeftOrRight which : leftAndRight) {
            std::map<Method, double> weights;
            for (const int index : samples[which]) {
                const AttributedSample& sample = context.profile(which).attribution.samples[index];
                weights[context.isTaken(which, index) ? Method() : calls[which][sample.stack].callee] += sample.weight;
                isWhole = isWhole && !context.isTaken(which, index);
            }
            found.ownCalls[which] = ownCallsOf(found, which, weights);
        }
        // Without a slower side they are told by their share, which must then be all of it.
        if (changes.slower || isWhole)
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
        const auto samples = onEachSide([&](LeftOrRight which) { return context.samplesOf(which, part); });
        MovedTime found{&part};
        for (const LeftOrRight which : leftAndRight)
            found.line[which] = lineWithMostOf(context.profile(which).attribution, samples[which]);
        reasons.push_back({found, samples});
    }
    return reasons;
}

} // namespace asmheat
