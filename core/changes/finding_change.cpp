#include "core/changes/reason_context.h"
#include "core/code/flow/value_flow.h"
#include "core/findings/caution.h"
#include "core/support/overloaded.h"

// A finding that one side has and the other lacks, or that takes much longer on one:
//     35.4%  String.format parses its format each time       |

namespace asmheat {
namespace {

/// What a finding is about, beyond its kind.
QString keyOfFinding(const Finding& finding)
{
    const Overloaded keyOf{
        [](const CostlyCall& found) {
            return keyOfMethod(found.callee) + QString::number(std::to_underlying(found.cause));
        },
        [](const NotInlined& found) { return keyOfMethod(found.callee); },
        [](const Intrinsic& found) { return keyOfMethod(found.method); },
        [](const Waiting& found) { return QString::number(std::to_underlying(found.state)); },
        [](const OutsideJava& found) { return found.binary + QString::number(std::to_underlying(found.part)); },
        [](const auto& /*found*/) { return QString(); }};
    return std::visit(keyOf, finding.evidence);
}

const Finding* counterpartIn(const ForkRef& fork, const Finding& finding)
{
    const Findings& all = diagnosisOf(fork).ofAnySize;
    const auto found = std::ranges::find_if(all, [&finding](const Finding& each) {
        return each.evidence.index() == finding.evidence.index() && keyOfFinding(each) == keyOfFinding(finding);
    });
    return found == all.end() ? nullptr : &*found;
}

/// What needs a division's result waits for it, and has most of its samples on some processors. So what those lines
/// gain where the division is gone counts for it too.
void addLinesThatWait(const ReasonContext& context, LeftOrRight which, const Finding& division, Reason& reason)
{
    const auto lineOf = [&context](LeftOrRight side, int stack) {
        const StackEntry& entry = context.profile(side).attribution.stacks.innermost(stack);
        return JavaLine{entry.method, entry.line};
    };
    Sides<std::set<JavaLine>> lines;
    for (const InstructionRef& each : division.instructions) {
        for (const int use : ValueTracer(each.code()).flowAt(each.index).uses) {
            const StackId stack = context.profile(which).attribution.stackOf({each.profiled, use});
            const JavaLine java = stack ? lineOf(which, *stack) : JavaLine();
            const auto& edits = context.changes().edits;
            const auto edit =
                std::ranges::find_if(edits, [&java](const SourceEdit& one) { return one.holds(java.method); });
            if (edit == edits.end() || java.line < 1 || java.line > countOf(edit->partners[which]))
                continue;
            if (const auto partner = edit->partners[which][*java.line - 1]) {
                lines[which].insert(java);
                lines[opposite(which)].insert({java.method, *partner + 1});
            }
        }
    }
    for (const LeftOrRight side : leftAndRight) {
        context.addSamples(reason, side, [&](const AttributedSample& sample) {
            return lines[side].contains(lineOf(side, sample.stack));
        });
    }
}

/// For a finding that the other side lacks. Absent where that may only be for want of evidence.
std::optional<Reason> reasonOfOneSide(const ReasonContext& context, LeftOrRight which, const Finding& finding)
{
    constexpr double leastPercentInItsPlace = 30;
    const LeftOrRight other = opposite(which);
    FindingChange found;
    Reason reason;
    found.finding[which] = &finding;
    reason.samples[which] = finding.samples;
    if (const auto* call = std::get_if<CostlyCall>(&finding.evidence)) {
        // A call is a finding only from a certain share on, so what matters is its time on either side.
        reason.samples[other] = context.samplesBelow(other, call->callee);
        found.isCallGone =
            context.amountOf(other, reason.samples[other]) < context.amountOf(which, finding.samples) / 50;
        if (call->cause == CostlyCall::Cause::Unknown)
            return std::nullopt;
        // Another call may do the same work in its place, beside those that did it on both sides.
        const Method& work = call->mostlyIn.front().first;
        const std::set<int> own(finding.samples.begin(), finding.samples.end());
        const double elsewhere = context.amountOf(
            which, filtered(context.samplesBelow(which, work), [&own](int sample) { return !own.contains(sample); }));
        if (context.amountOf(other, context.samplesBelow(other, work)) >
            1.5 * elsewhere + context.amountOf(which, finding.samples) / 20)
            found.finding[other] = &finding;
    } else {
        // The user took out a call, and not what happens within it.
        const bool isCallerGone = finding.isInLibrary() && !context.changes().edits.empty() &&
                                  context.samplesBelow(other, finding.sites.front().within).empty();
        if (isCallerGone || (!finding.instructions.empty() && context.changes().times.isOfTime &&
                             !showsEnoughForFindings(context.profile(other))))
            return std::nullopt;
    }
    const Findings& others = findingsOf(context.fork(other));
    if (!others.empty() && others.front().is<Intrinsic>() && others.front().percent >= leastPercentInItsPlace &&
        finding.percent >= leastPercentInItsPlace && !counterpartIn(context.fork(which), others.front())) {
        found.replacement = &others.front();
        reason.samples[other] = others.front().samples;
    }
    reason.evidence = found;
    if (finding.is<Division>()) {
        reason = context.completed(std::move(reason));
        addLinesThatWait(context, which, finding, reason);
    }
    return reason;
}

} // namespace

Reasons FindingChange::findIn(const ReasonContext& context)
{
    constexpr double factorOfAbsence = 10;
    constexpr double notableFactor = 1.25;
    Reasons reasons;
    for (const LeftOrRight which : leftAndRight) {
        for (const Finding& finding : findingsOf(context.fork(which))) {
            // A change of the loop says more than that it is scalar.
            if (context.changes().slower == opposite(which) || finding.is<NotVectorised>())
                continue;
            const Finding* theirs = counterpartIn(context.fork(opposite(which)), finding);
            const double amount = context.amountOf(which, finding.samples);
            const double other = theirs ? context.amountOf(opposite(which), theirs->samples) : 0;
            // A share that stays is no absence, however much faster that side is.
            if (!theirs || (amount > factorOfAbsence * other &&
                            finding.percent > notableFactor * notableFactor * theirs->percent && theirs->percent < 5)) {
                if (auto reason = reasonOfOneSide(context, which, finding))
                    reasons.push_back(std::move(*reason));
            } else if (context.changes().slower && amount > notableFactor * other) {
                Sides<const Finding*> both{theirs, theirs};
                both[which] = &finding;
                reasons.push_back({FindingChange{both}, {both.left->samples, both.right->samples}});
            }
        }
    }
    return reasons;
}

} // namespace asmheat
