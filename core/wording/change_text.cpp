#include "core/wording/change_text.h"

#include "core/profile/heat_scale.h"
#include "core/support/text.h"
#include "core/wording/call_text.h"
#include "core/wording/decision_text.h"
#include "core/wording/finding_text.h"
#include "core/wording/heat_format.h"
#include "core/wording/names.h"
#include "core/wording/verdict_text.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace asmheat {

namespace {

/// The method whose lambdas the part is, if it is any.
std::optional<QString> holderOfLambdas(const TimeChange& part)
{
    static const QRegularExpression lambda(uR"(^(.+)::(?:lambda\$|\$anonfun\$)(\w+)$|^(.+)::(\w+)\$lambda$)"_s);
    const QRegularExpressionMatch match = lambda.match(part.method.name());
    if (!match.hasMatch())
        return std::nullopt;
    QString name = match.captured(2) + match.captured(4);
    if (name == "new"_L1 || name == "static"_L1)
        name = name == "new"_L1 ? u"<init>"_s : u"<clinit>"_s;
    return shortMethod(Method::java(match.captured(1) + match.captured(3), name));
}

/// `String.format`, or `the lambda code in Rules.cost`.
QString partName(const TimeChange& part)
{
    const auto holder = holderOfLambdas(part);
    return holder ? u"the lambda code in "_s + *holder : shortMethod(part.method);
}

class ReasonWriter
{
public:
    explicit ReasonWriter(const Changes& changes)
        : m_changes(changes)
        , m_times(changes.times)
        , m_isNoise(!changes.reasons.empty() && std::holds_alternative<WithinNoise>(changes.reasons.front()))
    {
        std::tie(m_names.left, m_names.right) = sideNames(changes.forks.left, changes.forks.right);
    }

    QString operator()(const WithinNoise& noise) const
    {
        return noise.isUnsteady ? u"The iterations vary so much that even this difference may be noise."_s
                                : u"The scores are within noise of each other."_s;
    }

    QString operator()(const NothingEdited& /*reason*/) const
    {
        return u"Both recordings have the same command, and keep the same sources, so this may only be how much two runs differ."_s;
    }

    QString operator()(const SameCode& same) const
    {
        if (m_isNoise)
            return u"Nothing changed in the hot code."_s;
        return m_times.isOfTime && !same.isExplained
                   ? u"The hot code is the same, so the cause lies elsewhere: in the data, its layout in memory, colder code or the machine."_s
                   : u"The hot code is the same."_s;
    }

    QString operator()(const MethodsOfOneSide& found) const
    {
        QStringList names;
        double sum = 0;
        for (const TimeChange& part : found.parts) {
            names << partName(part);
            sum += part.amount[found.which];
        }
        const bool isOne = names.size() == 1;
        const auto inNumber = [isOne](QStringView one, QStringView many) { return (isOne ? one : many).toString(); };
        const QString verb = found.isProven ? inNumber(u"runs", u"run") : inNumber(u"has samples", u"have samples");
        if (classAndMethodOf(m_changes.forks.left.benchmark()) != classAndMethodOf(m_changes.forks.right.benchmark()))
            return u"Of these two benchmarks, only %1 has samples in %2, for about %3."_s.arg(
                benchmarkTitle(m_changes.forks[found.which].benchmark()), listed(names), amount(sum));
        const bool went = found.which == LeftOrRight::Left;
        QString share = u"%1 %2 about %3"_s.arg(inNumber(u"It", u"They"),
                                                went ? u"took"_s : inNumber(u"takes", u"take"), amount(sum));
        if (const double difference = std::abs(m_times.change()); m_times.isOfTime && !m_isNoise && sum <= difference)
            share = u"That is about %1 of the %2 %3"_s.arg(amountNumber(m_times, sum), amount(difference),
                                                           went ? u"gained"_s : u"lost"_s);
        return u"%1 %2 %3. %4."_s.arg(holderOfLambdas(found.parts.front()) ? capitalised(listed(names)) : listed(names),
                                      went ? u"no longer"_s : u"now"_s, verb, share);
    }

    QString operator()(const IntrinsicOfOneSide& found) const
    {
        const QString intrinsic =
            u"%1 intrinsic (%2)"_s.arg(found.vectorBits > 0 ? u"a vectorised"_s : u"an"_s, shortMethod(found.method));
        if (!found.inPlaceOf)
            return u"Only %1 runs %2."_s.arg(m_names[found.which], intrinsic);
        const QString other = describeFinding(m_changes.forks[opposite(found.which)], *found.inPlaceOf).subject;
        return capitalised(found.which == LeftOrRight::Right ? u"%1 replaces %2."_s.arg(intrinsic, other)
                                                             : u"%1 replaces %2."_s.arg(other, intrinsic));
    }

    QString operator()(const BarrierOfOneSide& found) const
    {
        return u"The hot code of %1 runs a GC barrier, with %2% of its samples on it or just after it. That of %3 %4."_s
            .arg(m_names[found.which], fixed(found.percent, 0), m_names[opposite(found.which)],
                 found.otherMarksCards ? u"only marks a card"_s : u"does not"_s);
    }

    QString operator()(const LoopChange& found) const
    {
        const auto& [left, right] = found.loops;
        const QString title = javaLoopTitle(*m_changes.forks.right.log, right->java());
        const QString loop = title.startsWith("loop"_L1) ? u"The "_s + title : u"The hot loop"_s;
        switch (found.aspect) {
        case LoopChange::Aspect::VectorWidth:
            return u"%1 %2 in %3, and %4 in %5."_s.arg(loop, width(*left), m_names.left, width(*right), m_names.right);
        case LoopChange::Aspect::SameJava:
            return u"The hot loop is the same Java on both sides, at %1."_s.arg(
                lineText(*m_changes.forks.right.log, right->java().line.value_or(JavaLine())));
        case LoopChange::Aspect::Stores: break;
        }
        const LeftOrRight slower = left->facts.stores > right->facts.stores ? LeftOrRight::Left : LeftOrRight::Right;
        const int many = found.loops[slower]->facts.stores;
        const int few = found.loops[opposite(slower)]->facts.stores;
        if (few == 0)
            return u"%1 has %2 in %3, and none in %4."_s.arg(loop, counted(many, u"store"), m_names[slower],
                                                             m_names[opposite(slower)]);
        return u"%1 has %2 times as many stores in %3 as in %4: %5 against %6."_s.arg(
            loop, fixed(1.0 * many / few, many % few == 0 ? 0 : 1), m_names[slower], m_names[opposite(slower)],
            QString::number(many), QString::number(few));
    }

    QString operator()(const FindingChange& change) const
    {
        const LeftOrRight which = change.heavier();
        const FindingText text = describeFinding(m_changes.forks[which], *change.finding[which]);
        const QString subject = capitalised(change.hasMoved ? text.subjectAnywhere : text.subject);
        if (change.trend == FindingChange::Trend::Went)
            return u"%1 took about %2, and is no longer a finding."_s.arg(subject, amount(change.amount.left));
        if (change.trend == FindingChange::Trend::Came)
            return u"%1 is a new finding, and takes about %2."_s.arg(subject, amount(change.amount.right));
        return u"%1 takes about %2 in place of %3."_s.arg(subject, amount(change.amount.right),
                                                          amountNumber(m_times, change.amount.left));
    }

    QString operator()(const CallChange& call) const
    {
        // In the order of `CallDecision::Outcome`.
        static constexpr std::array<QStringView, 3> states{u"called", u"inlined", u"an intrinsic"};
        const auto& [left, right] = call.outcome;
        if (!left || !right)
            return u"Only %1 runs the intrinsic %2."_s.arg(left ? m_names.left : m_names.right,
                                                           callTitle(m_changes, call));
        return u"%1 is now %2, where it was %3."_s.arg(
            callTitle(m_changes, call), states.at(std::to_underlying(*right)), states.at(std::to_underlying(*left)));
    }

    QString operator()(const TimeChange& part) const
    {
        QString subject = shortMethod(part.method);
        if (holderOfLambdas(part))
            subject = capitalised(partName(part));
        else if (part.part != TimeChange::Part::PlatformCall)
            subject = part.part == TimeChange::Part::OwnCode ? subject + u"'s own code"_s : u"The work outside Java"_s;
        if (part.includesCallGlue())
            subject += u", with the overhead of its calls,"_s;
        return u"%1 is %2: about %3 in place of %4."_s.arg(subject, part.change() < 0 ? u"cheaper"_s : u"dearer"_s,
                                                           amount(part.amount.right),
                                                           amountNumber(m_times, part.amount.left));
    }

private:
    QString amount(double value) const
    {
        return amountNumber(m_times, value) + (m_times.isOfTime ? u' ' + amountUnit(m_times) : u"% of the samples"_s);
    }

    static QString width(const HotLoop& loop)
    {
        return loop.facts.vectorBits == 0 ? u"is scalar"_s : u"uses "_s + vectorWidthText(loop.facts.vectorBits);
    }

    const Changes& m_changes;
    const TimeChanges& m_times;
    bool m_isNoise;
    Sides<QString> m_names;
};

TimeUnit unitOf(const TimeChanges& times)
{
    return TimeUnit(std::max(times.whole.left, times.whole.right));
}

} // namespace

QString describeReasons(const Changes& changes, const QString& ofInstructions)
{
    const ReasonWriter writer(changes);
    QStringList sentences;
    for (const ChangeReason& reason : changes.reasons)
        sentences << std::visit(writer, reason);
    if (changes.reasons.empty() && changes.times.isOfTime && !changes.times.parts.empty())
        sentences << u"No one method or finding is sure to account for the difference."_s;
    else if (changes.reasons.empty())
        sentences << ofInstructions;
    return sentences.join(u' ');
}

QString amountNumber(const TimeChanges& times, double amount)
{
    // The amounts are estimates, of which three digits are plenty.
    const double perUnit = times.isOfTime ? unitOf(times).nanosecondsPerUnit : 1;
    const double whole = std::max(times.whole.left, times.whole.right) / perUnit;
    const int decimals = times.isOfTime ? std::clamp(2 - static_cast<int>(std::floor(std::log10(whole))), 0, 4) : 1;
    return fixed(amount / perUnit, decimals);
}

QString amountUnit(const TimeChanges& times)
{
    return times.isOfTime ? unitOf(times).name : u"%"_s;
}

QString partTitle(const TimeChange& part)
{
    if (const auto holder = holderOfLambdas(part))
        return u"Lambdas in "_s + *holder;
    switch (part.part) {
    case TimeChange::Part::OwnCode:
        return shortMethod(part.method) + (part.includesCallGlue() ? u", with call overhead"_s : u", its own code"_s);
    case TimeChange::Part::PlatformCall: return shortMethod(part.method);
    case TimeChange::Part::OutsideJava: return u"Outside Java"_s;
    case TimeChange::Part::Rest: return u"Everything else"_s;
    }
    Q_UNREACHABLE_RETURN({});
}

QString findingChangeTitle(const Changes& changes, const FindingChange& change)
{
    const Finding& finding = *change.finding[change.shown()];
    const FindingText text = describeFinding(changes.forks[change.shown()], finding);
    const QString certainty = finding.isCertain ? QString() : u" (likely)"_s;
    if (!change.hasMoved || !text.title.contains(text.where))
        return text.title + certainty;
    const auto placesOf = [&](LeftOrRight which) {
        const Finding& own = *change.ofAnySize[which];
        return describeFinding(changes.forks[which], own).where +
               (own.sites.size() > 1 ? u" and elsewhere"_s : QString());
    };
    return u"%1%2, and now%3%4"_s.arg(capitalised(text.name), placesOf(LeftOrRight::Left), placesOf(LeftOrRight::Right),
                                      certainty);
}

QString trendText(FindingChange::Trend trend)
{
    static constexpr std::array<QStringView, 6> words{u"new", u"gone", u"larger", u"smaller", u"stays", u"unknown"};
    return words.at(std::to_underlying(trend)).toString();
}

QString callOutcomeText(const Changes& changes, const CallChange& call, LeftOrRight which)
{
    const auto node = call.node[which];
    const auto outcome = call.outcome[which];
    return node && outcome ? outcomeText(*outcome, callTreeOf(changes.forks[which]).nodes[*node].decision)
                           : u"not there"_s;
}

QString callTitle(const Changes& changes, const CallChange& call)
{
    const LeftOrRight which = call.node.right ? LeftOrRight::Right : LeftOrRight::Left;
    return nodeTitle(callTreeOf(changes.forks[which]).nodes[call.node[which].value_or(0)]);
}

QString briefReason(const Changes& /*changes*/)
{
    return {};
}

} // namespace asmheat
