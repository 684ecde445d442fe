#include "core/parse/heat_columns.h"

namespace asmheat {

namespace {

/// A fragment without a legend cannot say how many events it has; no one records more than this.
constexpr int mostUnnamedEvents = 16;

double cellWidth(Counts counts)
{
    switch (counts) {
    case Counts::Percent: return 9.5; // 9 until 2022 and 10 since: rounding serves both.
    case Counts::Raw: return 8;
    case Counts::Normalised: return 11;
    }
    return 0;
}

} // namespace

HeatColumns::HeatColumns(Profile& profile)
    : m_profile(profile)
    , m_hasLegend(!profile.events.empty() && profile.events.front().samples)
{
}

std::string_view HeatColumns::read(std::string_view line)
{
    m_cells.resize(m_rowStarts.back());
    m_lineIsSqueezed = false;
    const int most = m_hasLegend ? countOf(m_profile.events) : mostUnnamedEvents;
    std::string_view rest = trimmedLeft(line);
    for (int cells = 0; cells < most; ++cells) {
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
    return rest;
}

void HeatColumns::keepRow()
{
    m_isSqueezed = m_isSqueezed || m_lineIsSqueezed;
    m_rowStarts.push_back(countOf(m_cells));
}

int HeatColumns::columnOf(const Cell& cell, int firstEnd) const
{
    return static_cast<int>(std::lround((cell.end - firstEnd) / cellWidth(m_profile.counts)));
}

void HeatColumns::learnUnit(const Cell& cell)
{
    m_profile.resolution = cell.number.resolution;
    if (cell.isPercent)
        m_profile.counts = Counts::Percent;
    else
        m_profile.counts = cell.number.resolution < 1 ? Counts::Normalised : Counts::Raw;
}

int HeatColumns::widestRow(int firstEnd) const
{
    int widest = 0;
    for (const auto [begin, end] : m_rowStarts | std::views::pairwise) {
        widest = std::max(widest, end - begin);
        if (!m_isSqueezed && end > begin)
            widest = std::max(widest, columnOf(m_cells[end - 1], firstEnd) + 1);
    }
    return std::min(widest, mostUnnamedEvents);
}

HeatColumns::Resolved HeatColumns::resolve()
{
    m_cells.resize(m_rowStarts.back());
    const int rows = countOf(m_rowStarts) - 1;
    if (m_cells.empty())
        return {.heat = HeatTable(rows, countOf(m_profile.events))};

    learnUnit(m_cells.front());
    const int firstEnd = std::ranges::min(m_cells, {}, &Cell::end).end;
    if (!m_hasLegend)
        m_profile.events.resize(std::max(countOf(m_profile.events), widestRow(firstEnd)));
    const int events = countOf(m_profile.events);

    Resolved resolved{.heat = HeatTable(rows, events)};
    for (int row = 0; row < rows; ++row) {
        const IndexRange cells{m_rowStarts[row], m_rowStarts[row + 1]};
        if (m_isSqueezed && !cells.isEmpty() && cells.size() < events)
            resolved.unplacedRows.push_back(row);
        int leftmost = 0;
        for (const int index : cells.indices()) {
            const int rightmost = events - (cells.end - index);
            const int column =
                m_isSqueezed ? leftmost : std::clamp(columnOf(m_cells[index], firstEnd), leftmost, rightmost);
            resolved.heat.set(row, column, m_cells[index].number.value);
            leftmost = column + 1;
        }
    }
    return resolved;
}

} // namespace asmheat
