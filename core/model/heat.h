#pragma once

#include "core/support/ranges.h"

#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

namespace asmheat {

/// What a report's numbers count: JMH's `showCounts=` option.
enum class Counts : std::uint8_t { Percent, Raw, Normalised };

/// One value per event, as printed. A blank cell means no sample, where 0.00% means at least one.
using Heat = std::vector<std::optional<double>>;

/// The heat of many rows in one allocation.
class HeatTable
{
public:
    HeatTable() = default;
    HeatTable(int rows, int events)
        : m_events(events)
        , m_cells(static_cast<std::size_t>(rows) * events, blank)
    {
    }

    int events() const { return m_events; }

    /// Blank for an event that the table has no column for.
    std::optional<double> at(int row, int event) const
    {
        if (event >= m_events || std::isnan(m_cells[offsetOf(row, event)]))
            return std::nullopt;
        return m_cells[offsetOf(row, event)];
    }

    void set(int row, int event, std::optional<double> value) { m_cells[offsetOf(row, event)] = value.value_or(blank); }

    bool hasAny(int row) const
    {
        return std::ranges::any_of(std::views::iota(0, m_events),
                                   [&](int event) { return at(row, event).has_value(); });
    }

    Heat row(int row) const { return sum({row, row + 1}); }

    Heat sum(IndexRange rows) const
    {
        Heat heat(m_events);
        addTo(heat, rows);
        return heat;
    }

    void addTo(Heat& heat, IndexRange rows) const
    {
        for (const int event : indicesOf(heat)) {
            std::optional<double> sum = heat[event];
            for (const int row : rows.indices()) {
                if (const auto value = at(row, event))
                    sum = sum.value_or(0) + *value;
            }
            heat[event] = sum;
        }
    }

private:
    static constexpr double blank = std::numeric_limits<double>::quiet_NaN();

    std::size_t offsetOf(int row, int event) const { return static_cast<std::size_t>(row) * m_events + event; }

    int m_events = 0;
    std::vector<double> m_cells;
};

/// Zero for a blank or missing cell. The first event is the one that JMH ranks regions by.
inline double valueOf(const Heat& heat, int event = 0)
{
    return event < countOf(heat) ? heat[event].value_or(0) : 0;
}

} // namespace asmheat
