#include "core/read/jmh/fragments.h"

#include "core/read/jmh/lines.h"
#include "core/read/jmh/run_lines.h"
#include "core/support/text.h"

namespace asmheat {

namespace {

constexpr int mostLinesAhead = 20;

std::optional<ScoreRow> onlyRowOf(const QString& name, LineCursor table, std::span<const std::string_view> names)
{
    std::vector<ScoreRow> fitting;
    for (table.advance(); !table.atEnd() && !parseScoreTableHeader(trimmed(table.line())); table.advance()) {
        auto row = parseScoreRow(table.line(), names);
        if (row && (u'.' + name).endsWith(u'.' + toText(row->name)))
            fitting.push_back(std::move(*row));
    }
    return fitting.size() == 1 ? std::optional(fitting.front()) : std::nullopt;
}

} // namespace

void completeFragment(Benchmark& fragment, bool hasPrintedName, LineCursor table,
                      std::span<const std::string_view> parameterNames)
{
    if (const auto row =
            hasPrintedName ? onlyRowOf(fragment.resultName, std::move(table), parameterNames) : std::nullopt) {
        fragment.parameters = row->parameters;
        fragment.setup.mode = row->mode;
        fragment.unit = toText(row->result.unit);
        fragment.score = row->result.score;
    }
    // All reports stand between the result's name and the table, so a single one means a single fork.
    if (fragment.score && fragment.forks.size() == 1 && !fragment.forks.front().score)
        fragment.forks.front().score = fragment.score->value;
}

void detachBareListings(Benchmark& fragment, std::vector<Report>& reports)
{
    auto& forks = fragment.forks;
    if (forks.size() != 1 || forks.front().number || !forks.front().iterations.empty())
        return;
    Report listings = std::move(forks.front().report).value_or(Report());
    Report& report = reports.front();
    const bool lacksItsTop = !report.threshold && (report.regions.empty() || report.regions.front().rank > 1);
    if (lacksItsTop) {
        report.events.resize(std::max(report.events.size(), listings.events.size()));
        std::ranges::move(listings.regions, std::inserter(report.regions, report.regions.begin()));
    } else if (!listings.regions.empty()) {
        reports.insert(reports.begin(), std::move(listings));
    }
    forks.clear();
}

bool isAboveWholeInstruction(LineCursor cursor)
{
    for (int lines = 0; lines < mostLinesAhead && !cursor.atEnd(); ++lines) {
        cursor.advance();
        if (isAddressLine(cursor.line()))
            return !isClippedAddressLine(cursor.line());
    }
    return false;
}

bool showsHeatSoon(LineCursor cursor)
{
    for (int lines = 0; lines < mostLinesAhead && !cursor.atEnd(); ++lines, cursor.advance()) {
        if (before(cursor.line(), "0x").contains('%') && isAddressLine(cursor.line()))
            return true;
    }
    return false;
}

} // namespace asmheat
