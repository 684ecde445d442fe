#pragma once

#include "core/present/heat_format.h"
#include "core/present/row_plan.h"

#include <functional>

namespace asmheat {

struct PaneStyle
{
    bool showsAllComments = false;
    /// One of two side by side: it has fewer columns, and other facts about its loops.
    bool isSide = false;
    /// The parts of a row's instruction to mark.
    std::function<std::vector<std::string_view>(int row)> differingParts;
};

/// Rows of one fork's code with their columns and arrows. Rows are made on demand, so only visible ones cost time.
class Pane
{
public:
    Pane(std::vector<ListingPtr> listings, std::vector<RowRef> rows, HeatFormat format, PaneStyle style);
    /// A single listing, whole.
    Pane(const ListingPtr& listing, const ListingOptions& options, Unit unit);

    int rowCount() const { return countOf(m_rows); }
    const RowRef& ref(int row) const { return m_rows[row]; }
    const Listing& listing(int index) const { return *m_listings[index]; }
    const Listing& listingAt(int row) const { return *m_listings[ref(row).listing]; }
    Row row(int index) const;
    /// The row that shows the instruction, or the fold that hides it.
    int rowOf(int instruction, int listing = 0) const { return m_rowOfInstruction[listing][instruction]; }
    /// How hot the row's instruction is, without making the row.
    std::optional<double> intensityAt(int row) const;

    const Columns& columns() const { return m_columns; }
    const HeatFormat& format() const { return m_format; }
    /// With rows as positions.
    const Lanes& lanes() const { return m_lanes; }
    /// The bundles of a lane that touch the given rows.
    std::span<const Bundle> bundlesIn(int lane, IndexRange rows) const;

private:
    Row instructionRow(int index) const;
    void indexRows();
    void placeArrows();
    void measureColumns();

    std::vector<ListingPtr> m_listings;
    std::vector<RowRef> m_rows;
    HeatFormat m_format;
    PaneStyle m_style;
    std::vector<std::vector<int>> m_rowOfInstruction;
    Lanes m_lanes;
    Columns m_columns;
};

} // namespace asmheat
