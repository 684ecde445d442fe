#include "core/wording/verdict.h"

#include "core/pages/idiom_tables.h"
#include "core/profile/missing_code.h"
#include "core/profile/statistics.h"
#include "core/support/text.h"
#include "core/wording/code_changes.h"
#include "core/wording/descriptions.h"
#include "core/wording/names.h"

#include <QDir>
#include <QFileInfo>

#include <array>

namespace asmheat {

namespace {

QString arrow(const QString& from, const QString& to)
{
    const auto orNone = [](const QString& text) { return text.isEmpty() ? u"none"_s : text; };
    return u"%1 → %2"_s.arg(orNone(from), orNone(to));
}

void describeScores(Verdict& verdict, const ForkRef& left, const ForkRef& right)
{
    const auto from = estimateOf(left.fork());
    const auto to = estimateOf(right.fork());
    const auto change = from && to ? changeBetween(left.benchmark(), *from, right.benchmark(), *to) : std::nullopt;
    if (!change) {
        verdict.scoreHeadline = u"%1 against %2"_s.arg(verdict.leftName, verdict.rightName);
        verdict.scores = from && to ? u"their units cannot be converted"_s
                                    : u"a side has no score, or one too small for JMH to print"_s;
        return;
    }

    verdict.scoreHeadline = change->isNone()
                                ? u"%1 scores the same as %2"_s.arg(verdict.rightName, verdict.leftName)
                                : u"%1 is %2 than %3"_s.arg(verdict.rightName, change->text(), verdict.leftName);
    const bool hasOneUnit = left.benchmark().unit == right.benchmark().unit;
    QString certainty = u"too few iterations for an interval"_s;
    if (change->exceedsError)
        certainty = *change->exceedsError ? u"the forks' 95% intervals do not overlap"_s
                                          : u"the forks' 95% intervals overlap, so this may be noise"_s;
    verdict.scores = dotted({arrow(hasOneUnit ? scoreNumber(from->mean) : scoreText(left.benchmark(), left.fork()),
                                   scoreText(right.benchmark(), right.fork())),
                             certainty});
}

QString onlyIn(const QString& options, const QString& others)
{
    QStringList own = options.split(u' ', Qt::SkipEmptyParts);
    const QStringList theirs = others.split(u' ');
    own.removeIf([&theirs](const QString& option) { return theirs.contains(option); });
    return own.join(u' ');
}

QStringList setupDifferences(const Benchmark& left, const Benchmark& right)
{
    QStringList lines;
    const auto add = [&lines](const QString& what, const QString& from, const QString& to) {
        if (from != to)
            lines << what + u": "_s + arrow(from, to);
    };
    add(u"Benchmark"_s, benchmarkTitle(left), benchmarkTitle(right));
    if (left.name.isEmpty() || right.name.isEmpty())
        return lines; // A fragment does not say how it ran.
    const Setup& one = left.setup;
    const Setup& other = right.setup;
    const auto modeOf = [](const Setup& setup) { return setup.mode ? nameOf(*setup.mode).toString() : QString(); };
    const bool isOneProduct = one.vmVersion.section(u',', 1, 1) == other.vmVersion.section(u',', 1, 1);
    const auto releaseOf = [isOneProduct](const Setup& setup) {
        return setup.vmVersion.section(u',', 0, isOneProduct ? 0 : 1);
    };
    add(u"Flags"_s, onlyIn(one.vmOptions, other.vmOptions), onlyIn(other.vmOptions, one.vmOptions));
    add(u"Parameters"_s, onlyIn(parametersText(left), parametersText(right)),
        onlyIn(parametersText(right), parametersText(left)));
    if (releaseOf(one) != releaseOf(other))
        add(u"JVM"_s, releaseOf(one), releaseOf(other));
    else if (one.vmVersion != other.vmVersion)
        add(u"JVM"_s, one.vmVersion.section(u", "_s, 1), other.vmVersion.section(u", "_s, 1));
    else
        add(u"JVM"_s, one.vmInvoker, other.vmInvoker);
    add(u"Mode"_s, modeOf(one), modeOf(other));
    add(u"Threads"_s, QString::number(one.threads.value_or(1)), QString::number(other.threads.value_or(1)));
    add(u"JMH"_s, one.jmhVersion, other.jmhVersion);
    add(u"Blackholes"_s, one.blackholeMode, other.blackholeMode);
    return lines;
}

QString missingCodeCaveat(const Side& side, const QString& name)
{
    const Profile& profile = side.fork.profile();
    if (std::ranges::any_of(profile.regions, &Region::hidesHeat))
        return u"%1 was decoded from hex, so most of its heat is invisible. Its savePerf file would show it all."_s.arg(
            name);
    auto explanation = explainFork(side.fork.benchmark(), side.fork.fork());
    for (const Region& region : profile.regions) {
        if (!explanation && (region.body != RegionBody::Native || side.compilations.empty()))
            explanation = explainRegion(profile, region);
    }
    return explanation ? u"%1: %2"_s.arg(name, explanation->text()) : QString();
}

QStringList caveatsOf(const Comparison& comparison, const Verdict& verdict)
{
    const Side& left = comparison.left;
    const Side& right = comparison.right;
    QStringList caveats{missingCodeCaveat(left, verdict.leftName), missingCodeCaveat(right, verdict.rightName)};
    caveats.removeAll(QString());
    if (caveats.isEmpty() && left.coverage && right.coverage && !comparison.sameShape())
        caveats << u"To print more of it, record with -prof 'perfasm:hotThreshold=0.01;mergeMethods=true'."_s;
    const QString leftEvent = eventName(left.fork.profile(), 0);
    const QString rightEvent = eventName(right.fork.profile(), 0);
    if (left.coverage && right.coverage && leftEvent != rightEvent)
        caveats << u"The heat is of different events: %1."_s.arg(arrow(leftEvent, rightEvent));
    return caveats;
}

} // namespace

QString Verdict::headline() const
{
    return u"%1 (%2). %3"_s.arg(scoreHeadline, scores, code);
}

Verdict verdictOf(const Comparison& comparison)
{
    const auto [leftName, rightName] = sideNames(comparison.left.fork, comparison.right.fork);
    Verdict verdict{
        .leftName = leftName,
        .rightName = rightName,
        .code = describeCodeChanges(comparison),
        .loop = describeHottestLoops(comparison),
        .mnemonics = dotted(
            {comparison.sameShape() == false ? describeIdiomChanges(comparison.left, comparison.right) : QString(),
             describeMnemonics(comparison)}),
        .setup = setupDifferences(comparison.left.fork.benchmark(), comparison.right.fork.benchmark())};
    if (comparison.left.fork == comparison.right.fork) {
        verdict.scoreHeadline = u"Both sides are of one fork"_s;
        verdict.scores = forkFacts(comparison.left.fork);
    } else {
        describeScores(verdict, comparison.left.fork, comparison.right.fork);
    }
    verdict.caveats = caveatsOf(comparison, verdict);
    return verdict;
}

std::pair<QString, QString> sideNames(const ForkRef& left, const ForkRef& right)
{
    using Namer = QString (*)(const ForkRef&);
    const std::array<Namer, 6> namers{
        [](const ForkRef& fork) { return QFileInfo(fork.log->name).fileName(); },
        [](const ForkRef& fork) { return QDir::fromNativeSeparators(fork.log->name).section(u'/', -2); },
        [](const ForkRef& fork) { return benchmarkTitle(fork.benchmark()); },
        [](const ForkRef& fork) { return parametersText(fork.benchmark()); },
        [](const ForkRef& fork) { return nameOf(fork.benchmark().setup.mode.value_or(Mode::AverageTime)).toString(); },
        [](const ForkRef& fork) { return forkTitle(fork.benchmark(), fork.forkIndex); }};
    for (const Namer name : namers) {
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
    return side.coverage ? u"%1% of %2 printed"_s.arg(fixed(*side.coverage, 2), eventName(side.fork.profile(), 0))
                         : QString();
}

} // namespace asmheat
