#include "core/wording/verdict_text.h"

#include "core/profile/heat_scale.h"
#include "core/support/text.h"
#include "core/wording/code_change_text.h"
#include "core/wording/descriptions.h"
#include "core/wording/explanation.h"
#include "core/wording/names.h"
#include "core/wording/ratio_text.h"

#include <QDir>

#include <array>

namespace asmheat {

namespace {

QString arrow(const QString& from, const QString& to)
{
    const auto orNone = [](const QString& text) { return text.isEmpty() ? u"none"_s : text; };
    return u"%1 → %2"_s.arg(orNone(from), orNone(to));
}

void describePrograms(VerdictText& text, const std::optional<TimeRatio>& ratio, const Sides<ForkRef>& forks)
{
    if (!ratio) {
        text.basis = u"by shares, since they are not both of a whole run to its end"_s;
        return;
    }
    const auto secondsOf = [](const ForkRef& fork) {
        return fixed(HeatScale(fork).nanosecondsPerOperation().value_or(0) / 1e9, 2);
    };
    text.scoreHeadline =
        u"%1 used %2 times the processor time of %3"_s.arg(text.rightName, factorText(ratio->value), text.leftName);
    text.scores = arrow(secondsOf(forks.left), secondsOf(forks.right) + u" s"_s);
    text.basis =
        dotted({arrow(fixed(forks.left.report().samples->seconds, 1),
                      fixed(forks.right.report().samples->seconds, 1) + u" s elapsed"_s),
                ratio->differs() ? u"it rests on one run a side"_s : u"one run a side cannot tell that from chance"_s});
}

void describeScores(VerdictText& text, const std::optional<TimeRatio>& ratio, const Comparison& comparison)
{
    const Sides scores{comparison.scoreOf(LeftOrRight::Left), comparison.scoreOf(LeftOrRight::Right)};
    Sides<QString> names{text.leftName, text.rightName};
    const Benchmark& left = comparison.left.fork.benchmark();
    const Benchmark& right = comparison.right.fork.benchmark();
    for (const LeftOrRight which : leftAndRight) {
        const ForkRef& fork = comparison.side(which).fork;
        if (!comparison.isOfBenchmarks() && &left != &right && fork.fork().number)
            names[which] = u"%1 of %2"_s.arg(forkTitle(fork.benchmark(), fork.forkIndex).toLower(), names[which]);
    }
    if (!ratio) {
        text.basis = scores.left > 0 && scores.right > 0 ? u"their units cannot be converted"_s
                                                         : u"a side has no score, or one too small for JMH to print"_s;
        return;
    }
    text.scoreHeadline = ratioHeadline(*ratio, names.left, names.right);
    if (text.scoreHeadline.startsWith("fork "_L1) || text.scoreHeadline.startsWith("the "_L1))
        text.scoreHeadline = capitalised(text.scoreHeadline);
    text.scores = arrow(scoreNumber(scores.left.value_or(0)) + (left.unit == right.unit ? QString() : u' ' + left.unit),
                        scoreNumber(scores.right.value_or(0)) + u' ' + right.unit);
    text.basis = ratioBasisText(*ratio, left, right);
}

QString describeSetupChange(const SetupChange& change)
{
    // In the order of `SetupChange::Aspect`.
    static constexpr std::array<QStringView, 8> names{u"Benchmark", u"Flags",   u"Parameters", u"JVM",
                                                      u"Mode",      u"Threads", u"JMH",        u"Blackholes"};
    return u"%1: %2"_s.arg(names.at(std::to_underlying(change.aspect)), arrow(change.values.left, change.values.right));
}

QString missingCodeCaveat(const Side& side, const std::optional<MissingCode>& missing, const QString& name)
{
    if (std::ranges::any_of(side.fork.report().regions, &Region::hidesHeat))
        return u"%1 was decoded from hex, so most of its heat is invisible. %2 would show it all."_s.arg(
            name, side.fork.report().profiler == Profiler::Perf ? u"Its savePerf file"_s : u"A recording with hsdis"_s);
    return missing ? u"%1: %2"_s.arg(name, explain(missing).text()) : QString();
}

QStringList caveatsOf(const Comparison& comparison, const Verdict& verdict, const VerdictText& text)
{
    const Side& left = comparison.left;
    const Side& right = comparison.right;
    QStringList caveats{missingCodeCaveat(left, verdict.missing.left, text.leftName),
                        missingCodeCaveat(right, verdict.missing.right, text.rightName)};
    caveats.removeAll(QString());
    // Scores that were never meant to have code need no excuse.
    if (!left.fork.fork().report && !right.fork.fork().report && verdict.missing.left &&
        verdict.missing.left->reason == MissingCode::Reason::NoProfiler)
        return {};
    const bool hasAllCode = left.fork.report().savedLog != nullptr && right.fork.report().savedLog != nullptr;
    if (caveats.isEmpty() && left.coverage && right.coverage && !comparison.sameShape() && !hasAllCode)
        caveats << u"To print more of the hot code, record with -prof '%1:hotThreshold=0.01;mergeMethods=true'."_s.arg(
            profilerName(right.fork.report().profiler));
    const QString leftEvent = eventName(left.fork.report(), 0);
    const QString rightEvent = eventName(right.fork.report(), 0);
    if (left.coverage && right.coverage && leftEvent != rightEvent)
        caveats << u"The heat is of different events: %1."_s.arg(arrow(leftEvent, rightEvent));
    return caveats;
}

} // namespace

QString VerdictText::scoreLine() const
{
    return dotted({scores, basis});
}

QString VerdictText::headline() const
{
    return u"%1 (%2). %3"_s.arg(scoreHeadline, scoreLine(), code);
}

VerdictText describeVerdict(const Comparison& comparison, const Verdict& verdict)
{
    const Sides<ForkRef> forks = comparison.forks();
    const auto [leftName, rightName] = sideNames(forks);
    VerdictText text{.leftName = leftName,
                     .rightName = rightName,
                     .scoreHeadline = u"%1 against %2"_s.arg(leftName, rightName),
                     .code = describeCodeChanges(comparison, verdict.code),
                     .loop = verdict.code.hottestLoops.transform(describeHottestLoops).value_or(QString()),
                     .mnemonics = describeMnemonics(verdict.code),
                     .setup = mapped(verdict.setup, describeSetupChange)};
    if (!forks.differ()) {
        text.scoreHeadline = u"Both sides are of one fork"_s;
        text.basis = forkFacts(forks.left);
    } else if (forks.left.benchmark().program && forks.right.benchmark().program) {
        describePrograms(text, verdict.ratio, forks);
    } else {
        describeScores(text, verdict.ratio, comparison);
    }
    text.caveats = caveatsOf(comparison, verdict, text);
    return text;
}

Sides<QString> sideNames(const Sides<ForkRef>& forks)
{
    const auto& [left, right] = forks;
    const Benchmark& one = left.benchmark();
    const Benchmark& other = right.benchmark();
    if (left.log == right.log && one.run.number != other.run.number) {
        const bool haveHeadings = !one.run.heading.isEmpty() && !other.run.heading.isEmpty();
        if (haveHeadings && one.run.heading != other.run.heading)
            return {u"“%1”"_s.arg(one.run.heading), u"“%1”"_s.arg(other.run.heading)};
        return {runNumberText(one), runNumberText(other)};
    }

    const auto paths =
        onEachSide([&](LeftOrRight which) { return QDir::fromNativeSeparators(forks[which].log->name); });
    int folders = 1;
    while (paths.differ() && paths.left.section(u'/', -1 - folders) == paths.right.section(u'/', -1 - folders))
        ++folders;
    using Namer = std::function<QString(const ForkRef&)>;
    const std::array<Namer, 6> namers{
        [](const ForkRef& fork) { return logTitle(*fork.log); },
        [folders](const ForkRef& fork) {
            return QDir::fromNativeSeparators(fork.log->name).section(u'/', -1 - folders);
        },
        [](const ForkRef& fork) { return benchmarkTitle(fork.benchmark()); },
        [](const ForkRef& fork) { return parametersText(fork.benchmark()); },
        [](const ForkRef& fork) { return nameOf(fork.benchmark().setup.mode.value_or(Mode::AverageTime)).toString(); },
        [](const ForkRef& fork) { return forkTitle(fork.benchmark(), fork.forkIndex); }};
    for (const Namer& name : namers) {
        if (name(left) != name(right))
            return {printable(name(left)), printable(name(right))};
    }
    return {u"the left"_s, u"the right"_s};
}

QString hotCounts(const Comparison& comparison)
{
    QStringList parts;
    for (const Change change : {Change::Inverted, Change::Added, Change::Removed, Change::Replaced})
        parts << u"%1 %2"_s.arg(grouped(comparison.hotCount(change)), nameOf(change));
    parts.insert(1, counted(comparison.hotMoves(), u"block") + u" moved"_s);
    parts << grouped(comparison.hotCount(Change::Operands)) + u" with other operands"_s;
    return u"In the hot code: "_s + dotted(parts);
}

QString coverageText(const Side& side)
{
    return side.coverage ? u"%1% of %2 printed"_s.arg(fixed(*side.coverage, 2), eventName(side.fork.report(), 0))
                         : QString();
}

} // namespace asmheat
