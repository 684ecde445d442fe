#include "core/read/jmh/heat_columns.h"

#include <limits>

namespace asmheat {

namespace {

/// A fragment without a legend cannot say how many events it has; no one records more than this.
constexpr int mostUnnamedEvents = 16;

int columnAt(int distanceFromFirst, double width)
{
    return static_cast<int>(std::lround(distanceFromFirst / width));
}

Counts countsOf(Decimal number, bool isPercent)
{
    if (isPercent)
        return Counts::Percent;
    return number.resolution < 1 ? Counts::Normalised : Counts::Raw;
}

} // namespace

int mostCellsOf(const Report& report)
{
    return report.hasLegend() ? countOf(report.events) : mostUnnamedEvents;
}

std::string_view HeatColumns::read(std::string_view line)
{
    m_cells.resize(m_rowStarts.back());
    m_lineIsSqueezed = false;

    std::string_view rest = trimmedLeft(line);
    for (int cells = 0; cells < m_mostCells && !rest.empty() && isDigit(rest.front()) && !rest.starts_with("0x");
         ++cells) {
        std::string_view beyond = rest;
        const auto number = takeDecimal(beyond);
        const bool isPercent = take(beyond, "%");
        if (!number || (!beyond.empty() && !isBlank(beyond.front())))
            break;
        m_cells.push_back({*number, countOf(line) - countOf(beyond), isPercent});
        rest = trimmedLeft(beyond);
        // JMH leaves two blanks after every cell.
        m_lineIsSqueezed = m_lineIsSqueezed || (!rest.empty() && beyond.size() - rest.size() == 1);
    }
    if (hasCells() && rest.starts_with("<total"))
        m_totalLabel = countOf(line) - countOf(rest);
    return rest;
}

void HeatColumns::keepRow()
{
    m_isSqueezed = m_isSqueezed || m_lineIsSqueezed;
    m_rowStarts.push_back(countOf(m_cells));
}

double HeatColumns::cellWidth(int firstEnd, const Report& report) const
{
    if (report.counts == Counts::Percent)
        return 9.5; // 9 until 2022 and 10 since: rounding serves both.

    // JMH makes the other cells as wide as the report's largest number needs, and ends each in three blanks.
    constexpr double blanks = 3;
    constexpr double narrowest = 4;
    if (const int events = countOf(report.events); m_totalLabel && report.hasLegend() && events > 1)
        return std::max(narrowest, (*m_totalLabel - firstEnd - blanks) / (events - 1));

    const double usual = report.counts == Counts::Raw ? 10 : 11;
    int nearest = std::numeric_limits<int>::max();
    for (const Cell& cell : m_cells)
        nearest = cell.end - firstEnd >= narrowest ? std::min(nearest, cell.end - firstEnd) : nearest;
    return nearest / std::max(1.0, std::round(nearest / usual));
}

int HeatColumns::widestRow(int firstEnd, double width) const
{
    int widest = 0;
    for (const auto [begin, end] : m_rowStarts | std::views::pairwise) {
        widest = std::max(widest, end - begin);
        if (!m_isSqueezed && end > begin)
            widest = std::max(widest, columnAt(m_cells[end - 1].end - firstEnd, width) + 1);
    }
    return std::min(widest, mostUnnamedEvents);
}

HeatColumns::Resolved HeatColumns::resolve(Report& report)
{
    m_cells.resize(m_rowStarts.back());
    const int rows = countOf(m_rowStarts) - 1;
    if (m_cells.empty())
        return {.heat = HeatTable(rows, countOf(report.events))};

    report.resolution = m_cells.front().number.resolution;
    report.counts = countsOf(m_cells.front().number, m_cells.front().isPercent);
    const int firstEnd = std::ranges::min(m_cells, {}, &Cell::end).end;
    const double width = cellWidth(firstEnd, report);
    if (!report.hasLegend())
        report.events.resize(std::max(countOf(report.events), widestRow(firstEnd, width)));
    const int events = countOf(report.events);

    Resolved resolved{.heat = HeatTable(rows, events)};
    for (int row = 0; row < rows; ++row) {
        const IndexRange cells{m_rowStarts[row], m_rowStarts[row + 1]};
        if (m_isSqueezed && !cells.isEmpty() && cells.size() < events)
            resolved.unplacedRows.push_back(row);
        int leftmost = 0;
        for (const int index : cells.indices()) {
            const int rightmost = events - (cells.end - index);
            const int column = m_isSqueezed || leftmost == rightmost
                                   ? leftmost
                                   : std::clamp(columnAt(m_cells[index].end - firstEnd, width), leftmost, rightmost);
            resolved.heat.set(row, column, m_cells[index].number.value);
            leftmost = column + 1;
        }
    }
    return resolved;
}

} // namespace asmheat
