#pragma once

#include "core/model/report.h"
#include "core/support/scan.h"

namespace asmheat {

/// Collects the heat cells of one region or table, and then works out which event each belongs to.
///
/// Any cell may be blank, so a value's event is its position. Positions count from the leftmost cell seen, which
/// makes them independent of JMH's cell width and of any indentation.
class HeatColumns
{
public:
    /// A line starts with at most that many cells: see `mostCellsOf`.
    explicit HeatColumns(int mostCells)
        : m_mostCells(mostCells)
    {
    }

    /// Reads the cells that `line` starts with, and returns the rest. They count only once `keepRow` is called.
    std::string_view read(std::string_view line);
    bool hasCells() const { return countOf(m_cells) > m_rowStarts.back(); }
    void keepRow();
    /// The first cell of the line just read, if it is a percentage.
    double firstPercent() const
    {
        return hasCells() && m_cells[m_rowStarts.back()].isPercent ? m_cells[m_rowStarts.back()].number.value : 0;
    }
    void keepOnlyRows(int rows) { m_rowStarts.resize(rows + 1); }
    /// For a line that shows that its leading blanks are gone.
    void markSqueezed() { m_isSqueezed = true; }

    struct Resolved
    {
        HeatTable heat;
        /// Blanks were squeezed, so these rows have their values in the first columns, rightly or not.
        std::vector<int> unplacedRows;
    };
    /// Where `report` has no legend, its events and unit are learned from the cells.
    Resolved resolve(Report& report);

private:
    struct Cell
    {
        Decimal number;
        int end;
        bool isPercent;
    };

    double cellWidth(int firstEnd, const Report& report) const;
    int widestRow(int firstEnd, double width) const;

    int m_mostCells;
    std::vector<Cell> m_cells;
    std::vector<int> m_rowStarts{0};
    /// Where the label of the total begins, which is right after the last column.
    std::optional<int> m_totalLabel;
    bool m_isSqueezed = false;
    bool m_lineIsSqueezed = false;
};

int mostCellsOf(const Report& report);

} // namespace asmheat
