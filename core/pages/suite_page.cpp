#include "core/pages/suite_page.h"

#include "core/changes/changes.h"
#include "core/pages/cells.h"
#include "core/profile/statistics.h"
#include "core/support/text.h"
#include "core/wording/names.h"
#include "core/wording/ratio_text.h"
#include "core/wording/reason_text.h"
#include "core/wording/suite_text.h"

namespace asmheat {
namespace {

using Rows = std::span<const Suite::Row>;

/// The few that say most: what an operation allocates, and then whatever else is counted for each.
std::vector<SecondaryResult> secondaryColumnsOf(Rows rows)
{
    constexpr std::size_t most = 3;
    const auto rankOf = [](const SecondaryResult& result) {
        if (result.name.endsWith("alloc.rate.norm"_L1))
            return 0;
        if (result.name.startsWith("gc."_L1))
            return 4;
        // Of the percentiles of sample mode, the median and one of the tail.
        if (result.name.startsWith("p0."_L1) || result.name == "p1.00"_L1)
            return result.name == "p0.50"_L1 || result.name == "p0.99"_L1 ? 2 : 4;
        return result.unit.endsWith("/op"_L1) ? 1 : 3;
    };
    std::map<std::pair<int, QString>, SecondaryResult> ranked;
    for (const Suite::Row& row : rows) {
        for (const SecondaryResult& result : row.benchmark().secondaryResults) {
            if (rankOf(result) < 4)
                ranked.try_emplace({rankOf(result), result.name}, result);
        }
    }
    return ranked | std::views::values | std::views::take(most) | std::ranges::to<std::vector>();
}

QString secondaryText(const Benchmark& benchmark, const QString& name)
{
    const auto found = std::ranges::find(benchmark.secondaryResults, name, &SecondaryResult::name);
    if (found == benchmark.secondaryResults.end())
        return {};
    const double value = found->score.value.value_or(0);
    return found->unit == "B/op"_L1 ? grouped(std::llround(std::clamp(value, 0.0, 1e18))) : scoreNumber(value);
}

/// Lays out the rows of one table, whose columns depend on what they have in common.
class SuiteTabulator
{
public:
    SuiteTabulator(const Suite& suite, Rows rows, const RowReasons& reasons)
        : m_suite(suite)
        , m_reasons(reasons)
        , m_secondary(secondaryColumnsOf(rows))
        , m_unit(rows.front().benchmark().unit)
    {
        for (const auto& place : rows | std::views::transform(&Suite::Row::places) | std::views::join)
            m_unit = place && Suite::benchmarkAt(*place).unit != m_unit && estimateOf(Suite::benchmarkAt(*place))
                         ? QString()
                         : m_unit;
    }

    FactTable ofFamily(const Suite::Family& family) const
    {
        FactTable table;
        for (const QString& name : family.varying)
            table.columns.push_back({name});
        table.columns.insert(table.columns.end(), {{u"Benchmark"_s},
                                                   {m_unit.isEmpty() ? u"Score"_s : m_unit, true},
                                                   {u"Forks"_s},
                                                   {u"Against the fastest"_s}});
        addLastColumns(table);
        for (const IndexRange group : family.groups) {
            for (const int index : group.indices()) {
                const Suite::Row& row = m_suite.rows[index];
                std::vector<Cell>& cells = table.rows.emplace_back();
                for (const QString& name : family.varying)
                    cells.push_back({.text = valueOfParameter(row.benchmark(), name), .isMuted = index != group.begin});
                cells.push_back(
                    {.text = methodTitle(row.benchmark()), .link = Link{row.place()}, .toolTip = row.benchmark().name});
                cells.push_back(scoreCell(row.place()));
                cells.push_back(dotsCell(row));
                cells.push_back(index == group.begin ? fastestCell(group) : ratioCell(row));
                addLastCells(cells, index);
            }
        }
        dropEmptyColumns(table);
        return table;
    }

    FactTable ofRuns(std::span<const int> order, const QStringList& names) const
    {
        const auto modeOf = [](const Suite::Row& row) { return row.benchmark().setup.mode; };
        const bool hasOneMode =
            std::ranges::count(m_suite.rows, modeOf(m_suite.rows.front()), modeOf) == countOf(m_suite.rows);
        FactTable table{{{u"Benchmark"_s}, {u"Parameters"_s}}};
        for (const QString& name : names)
            table.columns.push_back({name, true});
        table.columns.insert(table.columns.end(), {{u"Forks"_s}, {u"Time"_s}});
        addLastColumns(table);
        for (const int index : order) {
            const Suite::Row& row = m_suite.rows[index];
            std::vector<Cell>& cells = table.rows.emplace_back();
            cells.push_back(
                {.text = benchmarkTitle(row.benchmark()), .link = linkOf(row), .toolTip = row.benchmark().name});
            cells.push_back(
                {dotted({parametersText(row.benchmark()), hasOneMode ? QString() : modeText(row.benchmark())})});
            for (const auto& place : row.places)
                cells.push_back(place ? scoreCell(*place) : mutedCell(u"not run"_s));
            cells.push_back(dotsCell(row));
            cells.push_back(ratioCell(row));
            addLastCells(cells, index);
        }
        dropEmptyColumns(table);
        return table;
    }

private:
    bool isOfRuns() const { return m_suite.runs.size() > 1; }

    static Link linkOf(const Suite::Row& row)
    {
        return row.against ? Link{*row.against, row.place()} : Link{row.place()};
    }

    Cell scoreCell(const Place& place) const
    {
        const Benchmark& benchmark = Suite::benchmarkAt(place);
        const QString unit = m_unit.isEmpty() ? u' ' + benchmark.unit : QString();
        const bool hasFailed = std::ranges::any_of(benchmark.forks, &Fork::failed);
        if (const auto score = estimateOf(benchmark))
            return {.text = scoreNumber(score->mean) + unit + (hasFailed ? u" (a fork failed)"_s : QString()),
                    .toolTip = scoreText(benchmark)};
        if (benchmark.score)
            return {toText(benchmark.score->text) + unit};
        return hasFailed ? Cell{.text = u"failed"_s, .isSlower = true} : mutedCell(u"no score"_s);
    }

    Cell dotsCell(const Suite::Row& row) const
    {
        std::vector<const Benchmark*> sides{&row.benchmark()};
        if (isOfRuns() && row.against)
            sides.insert(sides.begin(), &Suite::benchmarkAt(*row.against));
        QStringList counts;
        QStringList scores;
        for (const Benchmark* side : sides) {
            counts << QString::number(forkScoresOf(*side).size());
            scores << mapped(forkScoresOf(*side), scoreNumber).join(u", "_s);
        }
        counts.removeDuplicates();
        const Cell cell{.text = counts.join(u" and "_s), .toolTip = scores.join(u" → "_s), .dots = forkDotsOf(sides)};
        return cell.dots.empty() ? Cell() : cell;
    }

    Cell fastestCell(IndexRange group) const
    {
        if (group.size() < 2 || !m_suite.rows[group.begin + 1].ratio)
            return {};
        const bool isAlone = std::ranges::all_of(group.indices() | std::views::drop(1), [this](int row) {
            return !m_suite.rows[row].ratio || m_suite.rows[row].ratio->differs();
        });
        return isAlone ? Cell{.text = u"fastest"_s, .isSlower = false} : Cell{u"1 ×"_s};
    }

    Cell ratioCell(const Suite::Row& row) const
    {
        if (!row.ratio)
            return {};
        Cell cell{.text = factorText(row.ratio->value) + u" ×"_s, .link = linkOf(row)};
        if (isOfRuns() || !row.ratio->differs())
            cell.more.push_back(
                {.text = !isOfRuns() && row.ratio->verdict == TimeRatio::Verdict::Same
                             ? u"tie"_s
                             : nameOf(row.ratio->verdict).toString(),
                 .isMuted = !row.ratio->differs(),
                 .isSlower = row.ratio->differs() ? std::optional(row.ratio->value > 1) : std::nullopt});
        return cell;
    }

    void addLastColumns(FactTable& table) const
    {
        table.columns.push_back({u"95% interval"_s});
        for (const SecondaryResult& result : m_secondary)
            table.columns.push_back({result.name.endsWith("alloc.rate.norm"_L1) ? result.unit : result.name, true});
        table.columns.push_back({u"Why"_s});
    }

    void addLastCells(std::vector<Cell>& cells, int index) const
    {
        const Suite::Row& row = m_suite.rows[index];
        cells.push_back(mutedCell(row.ratio ? intervalText(*row.ratio) : QString()));
        for (const SecondaryResult& result : m_secondary) {
            const QString now = secondaryText(row.benchmark(), result.name);
            const QString before =
                isOfRuns() && row.against ? secondaryText(Suite::benchmarkAt(*row.against), result.name) : now;
            cells.push_back({before == now || before.isEmpty() || now.isEmpty() ? now : u"%1 → %2"_s.arg(before, now)});
        }
        const QString text = valueAt(m_reasons, index).value_or(QString());
        cells.push_back({.text = text, .link = linkOf(row), .toolTip = text});
    }

    const Suite& m_suite;
    const RowReasons& m_reasons;
    std::vector<SecondaryResult> m_secondary;
    /// Empty where the scores have several.
    QString m_unit;
};

void addChart(FactPage& page, std::optional<Chart> chart)
{
    if (chart)
        page.sections.push_back({.content = std::move(*chart), .isKey = true});
}

FactPage pageOfOneRun(const Suite& suite, const RowReasons& reasons)
{
    FactPage page{u"%1 in %2"_s.arg(counted(countOf(suite.rows), u"benchmark"), logTitle(*suite.runs.front().log)),
                  suiteFactsText(suite.rows)};
    for (const Suite::Family& family : suite.families) {
        const Rows rows =
            std::span(suite.rows)
                .subspan(family.groups.front().begin, family.groups.back().end - family.groups.front().begin);
        const QString winners = winnersText(suite, family);
        if (suite.families.size() != 1)
            page.sections.push_back({suiteFactsText(rows), Paragraph{winners, Paragraph::Tone::Lead}});
        else if (!winners.isEmpty())
            page.title = winners;
        addChart(page, chartOf(suite, family));
        page.sections.push_back({.content = SuiteTabulator(suite, rows, reasons).ofFamily(family)});
    }
    return page;
}

FactPage pageOfRuns(const Suite& suite, const RowReasons& reasons)
{
    const QStringList names = runNamesOf(suite);
    auto order = indicesOf(suite.rows) | std::ranges::to<std::vector>();
    std::ranges::stable_sort(order, {}, [&suite](int index) {
        // In the order of `TimeRatio::Verdict`. What has no ratio may have failed, and so comes before what is
        // unchanged.
        static constexpr std::array ranks{1, 0, 4, 3};
        const auto& ratio = suite.rows[index].ratio;
        return ratio ? std::pair(ranks.at(std::to_underlying(ratio->verdict)), ratio->differs() ? -ratio->factor() : 0)
                     : std::pair(2, 0.0);
    });
    FactPage page{changedRowsText(suite),
                  dotted({u"%1 → %2"_s.arg(names.front(), names.back()), suiteFactsText(suite.rows)})};
    addChart(page, chartOfRuns(suite, order, names));
    page.sections.push_back({.content = SuiteTabulator(suite, suite.rows, reasons).ofRuns(order, names)});
    return page;
}

/// Enough to settle half of the unclear rows.
std::optional<TimeRatio> middleUnclearRatio(const Suite& suite)
{
    std::vector<TimeRatio> unclear;
    for (const Suite::Row& row : suite.rows) {
        if (row.ratio && row.ratio->verdict == TimeRatio::Verdict::Unclear && row.ratio->forksToTell)
            unclear.push_back(*row.ratio);
    }
    std::ranges::sort(unclear, {}, &TimeRatio::forksToTell);
    return unclear.empty() ? std::nullopt : std::optional(unclear[unclear.size() / 2]);
}

} // namespace

QString reasonOfRow(const Suite::Row& row)
{
    constexpr double notablePercent = 25;
    if (!row.against || !row.ratio)
        return {};
    if (!row.ratio->differs()) {
        const double percent = std::max(spreadOf(row.benchmark()).value_or(Spread()).percent,
                                        spreadOf(Suite::benchmarkAt(*row.against)).value_or(Spread()).percent);
        return percent >= notablePercent
                   ? u"One fork took %1 times as long as another"_s.arg(factorText(1 + percent / 100))
                   : QString();
    }
    const auto left = Side::at(*row.against);
    const auto right = Side::at(row.place());
    if (!left || !right || !left->fork.fork().report || !right->fork.fork().report)
        return {};
    const Comparison comparison = compare(*left, *right);
    return briefReason(Changes(comparison, verdictOf(comparison)));
}

RowReasons reasonsOfRows(const Suite& suite, const Progress& progress)
{
    RowReasons reasons;
    for (int index = 0; index < countOf(suite.rows) && progress(1.0 * index / countOf(suite.rows)); ++index)
        reasons[index] = reasonOfRow(suite.rows[index]);
    return reasons;
}

FactPage suitePageOf(const Suite& suite, const RowReasons& reasons)
{
    FactPage page = suite.runs.size() == 1 ? pageOfOneRun(suite, reasons) : pageOfRuns(suite, reasons);
    Paragraph remarks{verdictRemarks(suite).join(u' '), Paragraph::Tone::Muted};
    if (const auto unclear = middleUnclearRatio(suite)) {
        const QString remedy =
            unclear->interval
                ? u"About %1 forks each would settle half of them."_s.arg(unclear->forksToTell.value_or(0))
                : forksToTellText(*unclear);
        remarks.text = u"%1 Some rows are unclear. %2"_s.arg(remarks.text, remedy).trimmed();
        remarks.action = recordMoreForks(suite.runs.front().log, suite.runs.back().log, unclear->forksToTell);
    }
    if (!remarks.text.isEmpty())
        page.sections.push_back({.content = std::move(remarks)});
    return page;
}

} // namespace asmheat
