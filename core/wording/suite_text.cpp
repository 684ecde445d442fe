#include "core/wording/suite_text.h"

#include "core/profile/statistics.h"
#include "core/support/text.h"
#include "core/wording/names.h"

#include <QDir>

namespace asmheat {
namespace {

/// Who is fastest in one group.
struct Winners
{
    /// The fastest, and those that are not clearly slower, in the order of their names.
    QStringList names;
    bool areEqual = true;

    bool operator==(const Winners&) const = default;
};

/// Neighbouring groups with the same winners.
struct Streak
{
    Winners winners;
    /// Of the parameter.
    QStringList values;
};

std::optional<Winners> winnersAmong(std::span<const Suite::Row> rows)
{
    if (rows.size() < 2 || !rows[1].ratio)
        return std::nullopt;
    Winners winners{{methodTitle(rows.front().benchmark())}};
    for (const Suite::Row& row : rows.subspan(1)) {
        if (row.ratio && !row.ratio->differs()) {
            winners.names << methodTitle(row.benchmark());
            winners.areEqual = winners.areEqual && row.ratio->verdict == TimeRatio::Verdict::Same;
        }
    }
    winners.names.sort();
    return winners;
}

QString whoWins(const Winners& winners)
{
    constexpr int mostNamed = 3;
    const QString names =
        winners.names.size() > mostNamed ? u"%1 benchmarks"_s.arg(winners.names.size()) : listed(winners.names);
    if (winners.names.size() == 1)
        return names + u" is fastest"_s;
    return names + (winners.areEqual ? u" tie"_s : u" are too close to call"_s);
}

QString whereOnAxis(const Streak& streak, const QString& name, bool isFirst, bool isLast)
{
    const QString axis = isFirst ? name + u' ' : QString();
    if (streak.values.size() == 1)
        return u"at "_s + axis + streak.values.front();
    if (isFirst)
        return u"up to "_s + axis + streak.values.back();
    return isLast ? u"from %1 on"_s.arg(streak.values.front())
                  : u"from %1 to %2"_s.arg(streak.values.front(), streak.values.back());
}

QString asOneSentence(QStringList clauses)
{
    if (clauses.size() > 1)
        clauses.back().prepend(u"and "_s);
    return clauses.join(u", "_s);
}

/// For more cases than a sentence can name.
QString tallyOfWins(const std::vector<Streak>& streaks)
{
    constexpr int mostNamed = 3;
    std::map<QString, qsizetype> wins;
    qsizetype cases = 0;
    for (const auto& [winners, values] : streaks) {
        cases += values.size();
        if (winners.names.size() == 1)
            wins[winners.names.front()] += values.size();
    }
    std::vector<std::pair<QString, qsizetype>> ranked(wins.begin(), wins.end());
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& each) { return each.second; });
    QStringList clauses;
    for (const auto& [name, count] : ranked | std::views::take(mostNamed))
        clauses << (clauses.isEmpty()
                        ? u"%1 is fastest in %2 of %3"_s.arg(name, grouped(count), counted(cases, u"case"))
                        : u"%1 in %2"_s.arg(name, grouped(count)));
    return clauses.isEmpty() ? u"No benchmark is clearly the fastest"_s : asOneSentence(clauses);
}

/// Empty unless they all agree.
QString sharedText(std::span<const Suite::Row> rows, const std::function<QString(const Benchmark&)>& textOf)
{
    const QString first = textOf(rows.front().benchmark());
    const auto agrees = [&](const std::optional<Place>& place) {
        return !place || textOf(Suite::benchmarkAt(*place)) == first;
    };
    return std::ranges::all_of(rows | std::views::transform(&Suite::Row::places) | std::views::join, agrees)
               ? first
               : QString();
}

QString everywhereIn(const Suite::Family& family)
{
    if (family.groups.size() < 2 || family.varying.isEmpty())
        return {};
    if (family.varying.size() > 1)
        return u" in every case"_s;
    return (family.hasAxis ? u" at every "_s : u" for every "_s) + family.varying.back();
}

} // namespace

QString methodTitle(const Benchmark& benchmark)
{
    return classAndMethodOf(benchmark).isEmpty() ? benchmarkTitle(benchmark)
                                                 : classAndMethodOf(benchmark).section(u'.', -1);
}

QString winnersText(const Suite& suite, const Suite::Family& family)
{
    constexpr std::size_t mostStreaks = 4;
    const QString parameter = family.varying.isEmpty() ? QString() : family.varying.back();
    std::vector<Streak> streaks;
    bool skipsSome = false;
    for (const IndexRange group : family.groups) {
        const auto winners = winnersAmong(std::span(suite.rows).subspan(group.begin, group.size()));
        skipsSome = skipsSome || !winners;
        if (winners && (streaks.empty() || streaks.back().winners != winners))
            streaks.push_back({*winners});
        if (winners)
            streaks.back().values << valueOfParameter(suite.rows[group.begin].benchmark(), parameter);
    }
    if (streaks.empty())
        return {};
    if (streaks.size() == 1 && !skipsSome)
        return whoWins(streaks.front().winners) + everywhereIn(family);
    if (family.varying.size() > 1 || streaks.size() > mostStreaks)
        return tallyOfWins(streaks);
    QStringList clauses;
    for (const int index : indicesOf(streaks)) {
        const Streak& streak = streaks[index];
        const bool repeatsVerb =
            index > 0 && streak.winners.names.size() == 1 && streaks[index - 1].winners.names.size() == 1;
        clauses << u"%1 %2"_s.arg(repeatsVerb ? streak.winners.names.front() : whoWins(streak.winners),
                                  family.hasAxis && !skipsSome
                                      ? whereOnAxis(streak, parameter, index == 0, index + 1 == countOf(streaks))
                                      : u"for %1 %2"_s.arg(parameter, listed(streak.values)));
    }
    return asOneSentence(clauses);
}

QString changedRowsText(const Suite& suite)
{
    std::map<TimeRatio::Verdict, int> counts;
    int pairs = 0;
    for (const Suite::Row& row : suite.rows) {
        if (row.ratio) {
            ++counts[row.ratio->verdict];
            ++pairs;
        }
    }
    if (pairs == 0)
        return u"No benchmark has a score in both runs"_s;
    QStringList clauses;
    for (const TimeRatio::Verdict verdict : {TimeRatio::Verdict::Slower, TimeRatio::Verdict::Faster}) {
        if (const int count = counts[verdict]; count > 0)
            clauses << u"%1%2 %3 %4"_s.arg(grouped(count),
                                           clauses.isEmpty() ? u" of "_s + counted(pairs, u"benchmark") : QString(),
                                           count == 1 ? u"is"_s : u"are"_s, nameOf(verdict));
    }
    if (!clauses.isEmpty())
        return asOneSentence(clauses);
    return counts[TimeRatio::Verdict::Same] == pairs ? u"No benchmark changed by more than 3%"_s
                                                     : u"No benchmark is clearly faster or slower"_s;
}

QStringList runNamesOf(const Suite& suite)
{
    using Namer = QString (*)(const SuiteRun&);
    const std::array<Namer, 4> namers{
        [](const SuiteRun& run) { return logTitle(*run.log); },
        [](const SuiteRun& run) { return printable(QDir::fromNativeSeparators(run.log->name).section(u'/', -2)); },
        [](const SuiteRun& run) { return run.log->benchmarks[run.benchmarks.front()].run.heading; },
        [](const SuiteRun& run) { return runNumberText(run.log->benchmarks[run.benchmarks.front()]); }};
    for (const Namer namer : namers) {
        QStringList names = mapped(suite.runs, namer);
        if (names.removeDuplicates() == 0 && !names.contains(QString()))
            return names;
    }
    return mapped(indicesOf(suite.runs), [](int index) { return u"Run %1"_s.arg(index + 1); });
}

QString suiteFactsText(std::span<const Suite::Row> rows)
{
    const auto classOf = [](const Benchmark& each) { return classAndMethodOf(each).section(u'.', -2, -2); };
    const auto jvmOf = [](const Benchmark& each) { return each.setup.vmVersion.section(u',', 0, 0); };
    const auto forksText = [](const Benchmark& each) {
        return forkScoresOf(each).empty() ? QString() : counted(countOf(forkScoresOf(each)), u"fork") + u" each"_s;
    };
    const auto unitText = [](const Benchmark& each) {
        const QString better = isHigherBetter(each) ? u", higher is better"_s : u", lower is better"_s;
        return each.unit.isEmpty() ? QString() : each.unit + better;
    };
    return dotted({sharedText(rows, classOf), sharedText(rows, runTitle), sharedText(rows, jvmOf),
                   sharedText(rows, forksText), sharedText(rows, unitText)});
}

QStringList verdictRemarks(const Suite& suite)
{
    const auto any = [&suite](const std::function<bool(const TimeRatio&)>& holds) {
        return std::ranges::any_of(suite.rows,
                                   [&holds](const Suite::Row& row) { return row.ratio && holds(*row.ratio); });
    };
    QStringList remarks;
    if (any([](const TimeRatio& ratio) { return !ratio.interval; }))
        remarks << u"A ratio without an interval rests on one fork, and counts only beyond a factor of 1.25."_s;
    if (any([](const TimeRatio& ratio) {
            return !ratio.differs() && ratio.interval && (ratio.interval->low > 1 || ratio.interval->high < 1);
        }))
        remarks << u"Among many pairs, an interval may leave out 1 by chance, so a verdict needs more than that."_s;
    return remarks;
}

} // namespace asmheat
