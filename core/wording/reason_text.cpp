#include "core/wording/reason_text.h"

#include "core/support/overloaded.h"
#include "core/support/text.h"
#include "core/wording/call_text.h"
#include "core/wording/change_text.h"
#include "core/wording/finding_text.h"
#include "core/wording/names.h"
#include "core/wording/verdict_text.h"

#include <QRegularExpression>

namespace asmheat {
namespace {

/// For what only that side does, where the left is before a change and the right after it.
QString nowOrNoLonger(LeftOrRight which)
{
    return which == LeftOrRight::Left ? u"no longer"_s : u"now"_s;
}

/// Words one reason as a clause, without its time.
struct ReasonWriter
{
    const Changes& changes;
    const Reason& reason;
    LeftOrRight heavy = reason.heavier();
    /// The side whose lines are named. After an edit, those are the ones in the user's editor.
    LeftOrRight placed = changes.edits.empty() ? heavy : LeftOrRight::Right;
    Sides<QString> names = sideNames(changes.forks);
    /// The sides are one benchmark before and after a change, and not two alternatives.
    bool isBeforeAndAfter = changes.forks.left.log != changes.forks.right.log &&
                            isSameBenchmark(changes.forks.left.benchmark(), changes.forks.right.benchmark()) &&
                            changes.times.isOfTime;

    QString operator()(const TierChange& found) const
    {
        return u"only %1 runs much of its code %2"_s.arg(
            names[heavy], found.tier == Tier::Interpreter ? u"in the interpreter"_s : u"as C1 compiled it"_s);
    }

    QString operator()(const LoopChange& found) const
    {
        const QString loop = loopName(found.loops.right, LeftOrRight::Right);
        const auto onBothSides = [&](const std::function<QString(const LoopFacts&)>& state) {
            const auto on = [&](LeftOrRight which) {
                const bool suffers = found.finding != nullptr && which == changes.slower;
                return u"%1 in %2%3"_s.arg(
                    state(found.facts[which]), names[which],
                    suffers ? u", with "_s + describeFinding(changes.forks[which], *found.finding).subjectAnywhere
                            : QString());
            };
            return u"%1 %2, and %3"_s.arg(loop, on(LeftOrRight::Left), on(LeftOrRight::Right));
        };
        switch (found.aspect) {
        case LoopChange::Aspect::VectorWidth:
            return onBothSides([](const LoopFacts& facts) {
                return facts.vectorBits == 0 ? u"is scalar"_s : u"uses "_s + vectorWidthText(facts.vectorBits);
            });
        case LoopChange::Aspect::Selects:
            if (isBeforeAndAfter && !found.finding)
                return (found.facts.left.conditionalMoves > 0 ? u"in %1, conditional selects became branches"_s
                                                              : u"in %1, branches became conditional selects"_s)
                    .arg(loop);
            return onBothSides([](const LoopFacts& facts) {
                return facts.conditionalMoves > 0 ? u"uses conditional selects"_s : u"uses branches"_s;
            });
        case LoopChange::Aspect::Fences:
            return onBothSides([](const LoopFacts& facts) {
                return u"has "_s +
                       (facts.fences == 0 ? u"no memory barrier"_s : counted(facts.fences, u"memory barrier"));
            });
        case LoopChange::Aspect::Barrier:
            return u"%1 runs a GC barrier with tests and slow paths only in %2"_s.arg(loop, names[found.burdened]);
        case LoopChange::Aspect::Fields: break;
        }
        return u"%1 stores %2 to memory more often in %3, which has %4 a pass where %5 has %6"_s.arg(
            loop, listed(found.fields.mid(0, 4)), names[found.burdened],
            counted(found.facts[found.burdened].stores, u"store"), names[opposite(found.burdened)],
            QString::number(found.facts[opposite(found.burdened)].stores));
    }

    QString callOnlyIn(LeftOrRight which, const QString& callee, const QString& deed, bool isCallGone) const
    {
        if (!isBeforeAndAfter)
            return isCallGone ? u"only %1 calls %2, which %3"_s.arg(names[which], callee, deed)
                              : u"%1 %2 only in %3"_s.arg(callee, deed, names[which]);
        if (isCallGone)
            return (which == LeftOrRight::Left ? u"%1, which %2, no longer runs"_s : u"%1 now runs, which %2"_s)
                .arg(callee, deed);
        return u"%1 %2 %3"_s.arg(callee, nowOrNoLonger(which), deed);
    }

    QString operator()(const FindingChange& found) const
    {
        const LeftOrRight preferred = found.finding.differ() ? placed : heavy;
        const LeftOrRight which = found.finding[preferred] ? preferred : opposite(preferred);
        const Finding& finding = *found.finding[which];
        const FindingText text = describeFinding(changes.forks[which], finding);
        if (found.finding[opposite(which)])
            return takes(text.subject);
        if (!changes.times.isOfTime)
            return u"%1 has %2, with %3% of its samples, and %4 shows none"_s.arg(
                names[which], text.subject, fixed(finding.percent, 0), names[opposite(which)]);
        const auto* call = std::get_if<CostlyCall>(&finding.evidence);
        // What another library asks of the JDK is a detail, once the call itself is gone.
        if (call && found.isCallGone && !call->callee.isOfPlatform() && call->cause != CostlyCall::Cause::ClonesValues)
            return (*this)(MethodOfOneSide{call->callee, true});
        if (call)
            return callOnlyIn(which, text.name, text.deed, found.isCallGone);
        const QString instead =
            found.replacement ? describeFinding(changes.forks[opposite(which)], *found.replacement).subjectAnywhere
                              : QString();
        const QString subject = text.subject + (finding.is<NotInlined>() ? u", which is not inlined,"_s : QString());
        if (!isBeforeAndAfter)
            return u"only %1 spends time on %2%3"_s.arg(
                names[which], subject.chopped(subject.endsWith(u',') ? 1 : 0),
                instead.isEmpty() ? instead : u", where %1 runs %2"_s.arg(names[opposite(which)], instead));
        if (!instead.isEmpty())
            return which == LeftOrRight::Left ? u"%1 replaces %2"_s.arg(instead, text.subject)
                                              : u"%1 replaces %2"_s.arg(subject, instead);
        return which == LeftOrRight::Left ? text.subject + u" is gone"_s : subject + u" is new"_s;
    }

    QString operator()(const MethodOfOneSide& found) const
    {
        const QString name = partName(found.method);
        if (!isBeforeAndAfter)
            return u"only %1 %2 %3"_s.arg(names[heavy], found.isProven ? u"runs"_s : u"has samples in"_s, name);
        return u"%1 %2 %3"_s.arg(name, nowOrNoLonger(heavy), found.isProven ? u"runs"_s : u"has samples"_s);
    }

    QString operator()(const LoopOfOneSide& found) const
    {
        return u"%1 runs %2, and %3 has no hot loop"_s.arg(names[heavy], loopName(found.loop, heavy),
                                                           names[opposite(heavy)]);
    }

    QString operator()(const EditedLines& found) const
    {
        const QString file = printable(found.edit->path.section(u'/', -1));
        const IndexRange lines = found.lines.right;
        if (found.edit->isMissingOn(LeftOrRight::Right))
            return file + u" is deleted"_s;
        if (lines.isEmpty())
            return u"the code before %1:%2 is deleted"_s.arg(file).arg(lines.begin + 1);
        const LeftOrRight which = found.ownCalls[heavy].empty() ? opposite(heavy) : heavy;
        const QString calls = listed(mapped(found.ownCalls[which] | std::views::take(2), shortMethod));
        const QString subject = u"the %1 code at %2:%3%4"_s.arg(
            found.lines.left.isEmpty() ? u"added"_s : u"edited"_s, file,
            lines.size() == 1 ? QString::number(lines.end) : u"%1–%2"_s.arg(lines.begin + 1).arg(lines.end),
            calls.isEmpty() ? calls : u", which %1 calls %2,"_s.arg(nowOrNoLonger(which), calls));
        if (changes.slower)
            return takes(subject);
        const auto [from, to] = changes.percentsOf(reason.amount);
        return u"%1 went from %2% to %3% of the samples"_s.arg(subject, fixed(from, 0), fixed(to, 0));
    }

    QString operator()(const MovedTime& found) const
    {
        const TimeChange& part = *found.part;
        if (part.part == TimeChange::Part::OutsideJava)
            return takes(u"the work outside Java"_s);
        if (part.part == TimeChange::Part::Profiler)
            return takes(u"the profiler's own work"_s);
        const QString line = found.line[placed]
                                 ? lineText(*changes.forks[placed].log, found.line[placed].value_or(JavaLine()))
                                 : QString();
        if (part.part == TimeChange::Part::PlatformCall)
            return takes(partName(part.method) + (line.isEmpty() ? line : u" at "_s + line));
        const QString method = partName(callTreeOf(changes.forks[heavy]).nodes[part.node[heavy].value_or(0)].method);
        return takes(u"the code of %1 itself%2"_s.arg(method, line.isEmpty() ? line : u", mostly at %1,"_s.arg(line)));
    }

    QString takes(const QString& subject) const
    {
        if (isBeforeAndAfter)
            return subject + (heavy == LeftOrRight::Left ? u" takes less time"_s : u" takes longer"_s);
        return u"%1 takes longer in %2"_s.arg(subject, names[heavy]);
    }

    QString loopName(const HotLoop* loop, LeftOrRight which) const
    {
        const QString title = loop ? javaLoopTitle(*changes.forks[which].log, loop->java()) : QString();
        // Two benchmarks each have their own.
        if (!title.startsWith("loop"_L1) ||
            (reason.is<LoopChange>() && changes.forks.left.benchmark().name != changes.forks.right.benchmark().name))
            return loop ? u"the hot loop"_s : u"the hot code"_s;
        return u"the "_s + title;
    }
};

/// A name keeps its case.
QString asSentence(const QString& clause)
{
    static const QRegularExpression word(uR"(^[a-z]+(?: |$))"_s);
    return (clause.contains(word) ? capitalised(clause) : clause) + u'.';
}

QString clauseOf(const Changes& changes, const Reason& reason)
{
    const ReasonWriter writer{changes, reason};
    const QString clause = std::visit(writer, reason.evidence) +
                           (reason.exceedsItsCall ? u", and "_s + writer.takes(u"the edited code"_s) : QString());
    // Of two alternatives, the clause says which takes that much more.
    const QString amount = writer.isBeforeAndAfter ? changeNumber(changes.times, reason.change())
                                                   : amountNumber(changes.times, std::abs(reason.change()));
    const QString within = reason.within.isEmpty() ? QString() : u", most of that in "_s + shortMethod(reason.within);
    if (changes.slower)
        return u"%1 (%2 %3)%4"_s.arg(clause, amount, amountUnit(changes.times), within);
    return reason.is<MethodOfOneSide>() || (reason.is<FindingChange>() && changes.times.isOfTime)
               ? u"%1 (%2% of the samples)"_s.arg(clause, fixed(changes.percentsOf(reason.amount)[reason.heavier()], 0))
               : clause;
}

QString callChangeText(const Changes& changes, const CallChange& call)
{
    // In the order of `CallDecision::Outcome`.
    static constexpr std::array<QStringView, 3> states{u"called", u"inlined", u"an intrinsic"};
    const auto [leftName, rightName] = sideNames(changes.forks);
    const auto& [left, right] = call.outcome;
    return u"%1 is %2 in %3, and %4 in %5."_s.arg(
        callTitle(changes, call), states.at(std::to_underlying(left.value_or(CallDecision::Outcome::Called))), leftName,
        states.at(std::to_underlying(right.value_or(CallDecision::Outcome::Called))), rightName);
}

QString sameProgramText(const Changes& changes)
{
    QString text = u"Both recordings have the same command, and keep the same sources."_s;
    if (!changes.edits.empty())
        text = (changes.otherFiles ? u"The"_s : u"In the files that have samples, the"_s) +
               u" edit changes only comments, layout or the order of methods."_s;
    if (changes.reasons.empty() && changes.ratio && changes.ratio->differs())
        text +=
            u" The scores are %1 times apart. Unless a library or another file has changed, that may only be how much two runs differ."_s
                .arg(factorText(changes.ratio->factor()));
    return text;
}

/// For sides of which neither is known to be slower.
QStringList differencesInKind(const Changes& changes)
{
    QStringList sentences;
    if (changes.ratio && !changes.ratio->differs())
        sentences << (changes.ratio->verdict == TimeRatio::Verdict::Same
                          ? u"The scores are the same, within 3%."_s
                          : u"The difference in the scores may only be noise."_s);
    // What the edit did comes first.
    qsizetype edits = 0;
    for (const Reason& reason : std::span(changes.reasons).first(std::min(countOf(changes.reasons), 2)))
        sentences.insert(changes.isEdited() && !reason.is<LoopChange>() ? edits++ : sentences.size(),
                         asSentence(clauseOf(changes, reason)));
    const auto isUsers = [&changes](const CallChange& call) {
        return call.node.left && call.node.right && callTreeOf(changes.forks.right).nodes[*call.node.right].isUsers;
    };
    if (changes.isSameCode && edits == 0)
        sentences << (sentences.isEmpty() ? u"The hot code is the same."_s : u"Nothing changed in the hot code."_s);
    else if (changes.reasons.empty() && !changes.isEdited() && !changes.calls.empty() && isUsers(changes.calls.front()))
        sentences << callChangeText(changes, changes.calls.front());
    return sentences;
}

} // namespace

QString describeReasons(const Changes& changes, const QString& ofInstructions)
{
    constexpr int mostTold = 3;
    constexpr double mostUntold = 0.1;
    if (changes.isOnlyNoise())
        return sameProgramText(changes);
    if (!changes.slower) {
        const QStringList sentences = differencesInKind(changes);
        return sentences.isEmpty() ? ofInstructions : sentences.join(u' ');
    }
    if (changes.reasons.empty() && changes.times.isMeasured && changes.times.isUniform())
        return u"The methods have kept their shares of the time. That suggests a cause that they all share, such as the amount of data or the machine."_s;
    if (changes.reasons.empty())
        return changes.isSameCode
                   ? u"The hot code is the same, so the cause lies elsewhere: in the data, its layout in memory, colder code or the machine."_s
                   : u"The samples do not show where the difference comes from."_s;

    QStringList sentences;
    double untold = 1;
    for (const Reason& reason : changes.reasons) {
        if (untold > mostUntold && sentences.size() < mostTold) {
            sentences << asSentence(clauseOf(changes, reason));
            untold -= reason.change() / changes.times.change();
        }
    }
    if (const double unexplained = changes.unexplained(); unexplained >= mostUntold)
        sentences << u"%1% of the difference is unexplained%2."_s.arg(
            fixed(100 * unexplained, 0),
            changes.isRestWithinScatter() ? u", and may only be how much two runs differ"_s : QString());
    else if (untold < -2 * mostUntold)
        sentences << u"Other code makes up for %1 %2 of that."_s.arg(
            amountNumber(changes.times, std::abs(untold * changes.times.change())), amountUnit(changes.times));
    else if (untold > mostUntold)
        sentences << u"Smaller changes make up the rest."_s;
    if (changes.isSameProgram)
        sentences << sameProgramText(changes);
    else if (changes.isSameCode)
        sentences << u"The hot code is the same."_s;
    return sentences.join(u' ');
}

QString briefReason(const Changes& changes)
{
    constexpr double leastShare = 0.3;
    if (!changes.slower || changes.reasons.empty() ||
        changes.reasons.front().change() / changes.times.change() < leastShare)
        return {};
    const Reason& reason = changes.reasons.front();
    const ForkRef& fork = changes.forks[*changes.slower];
    // A row that got faster has lost what the other had.
    const auto asCost = [&](const QString& cost) {
        return changes.slower == LeftOrRight::Left ? u"No longer: "_s + cost : asSentence(cost).chopped(1);
    };
    const QString timeIn = changes.slower == LeftOrRight::Left ? u"Less time in "_s : u"More time in "_s;
    return std::visit(
        Overloaded{
            [&](const TierChange& found) {
                return asCost(found.tier == Tier::Interpreter ? u"runs in the interpreter"_s : u"stays with C1"_s);
            },
            [&](const LoopChange& found) {
                const LoopFacts& facts = found.facts[*changes.slower];
                // In the order of `LoopChange::Aspect`.
                const std::array costs{facts.vectorBits == 0 ? u"a scalar loop"_s : u"narrower vectors"_s,
                                       facts.conditionalMoves > 0 ? u"conditional selects for branches"_s
                                                                  : u"branches for conditional selects"_s,
                                       u"more memory barriers"_s, u"a GC barrier"_s,
                                       u"stores of "_s + listed(found.fields.mid(0, 2))};
                return asCost(
                    costs.at(std::to_underlying(found.aspect)) +
                    (found.finding ? u", with "_s + describeFinding(fork, *found.finding).subjectAnywhere : QString()));
            },
            [&](const FindingChange& found) {
                const Finding& finding = *found.finding[*changes.slower];
                const FindingText text = describeFinding(fork, finding);
                const auto* call = std::get_if<CostlyCall>(&finding.evidence);
                const QString cost = call && call->cause != CostlyCall::Cause::Unknown ? text.name + u' ' + text.deed
                                                                                       : text.subjectAnywhere;
                return found.finding[opposite(*changes.slower)] ? timeIn + text.subjectAnywhere : asCost(cost);
            },
            [&](const MethodOfOneSide& found) { return asCost(u"time in "_s + partName(found.method)); },
            [&](const LoopOfOneSide& found) {
                const QString title = found.loop ? javaLoopTitle(*fork.log, found.loop->java()) : QString();
                return title.startsWith("loop"_L1) ? asCost(u"time in the "_s + title) : QString();
            },
            [&](const EditedLines& found) { return u"The edit in "_s + printable(found.edit->path.section(u'/', -1)); },
            [&](const MovedTime& found) {
                return found.part->part == TimeChange::Part::PlatformCall ? timeIn + partName(found.part->method)
                                                                          : QString();
            }},
        reason.evidence);
}

} // namespace asmheat
