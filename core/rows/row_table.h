#pragma once

#include "core/rows/row_plan.h"

#include <functional>

namespace asmheat {

/// What a table shows, row by row.
struct TablePlan
{
    std::vector<ListingPtr> listings;
    /// One for each listing.
    std::vector<Annotations> annotations;
    std::vector<RowRef> rows;
    /// One of two side by side: it has fewer columns, and other facts about its loops.
    bool isSide = false;
    /// The parts of a row's instruction to mark.
    std::function<std::vector<std::string_view>(int row)> differingParts;
};

/// Rows of one fork's code with their columns and arrows. Rows are made on demand, so only visible ones cost time.
class RowTable
{
public:
    RowTable(TablePlan plan, HeatFormat format, const RowOptions& options);
    /// A single listing.
    RowTable(const ListingPtr& listing, const RowOptions& options);
    // Its columns refer to it.
    Q_DISABLE_COPY_MOVE(RowTable)
    ~RowTable() = default;

    int rowCount() const { return countOf(m_plan.rows); }
    const RowRef& ref(int row) const { return m_plan.rows[row]; }
    const std::vector<ListingPtr>& listings() const { return m_plan.listings; }
    const Listing& listing(int index) const { return *m_plan.listings[index]; }
    const Listing& listingAt(int row) const { return *m_plan.listings[ref(row).listing]; }
    /// Absent for a row of any other kind.
    std::optional<int> instructionAt(int row) const
    {
        return ref(row).kind == RowKind::Instruction ? std::optional(ref(row).instructions.begin) : std::nullopt;
    }
    Row row(int index) const;
    std::vector<std::string_view> differingParts(int row) const
    {
        return m_plan.differingParts ? m_plan.differingParts(row) : std::vector<std::string_view>();
    }
    /// The line that a row of a note shows.
    const Annotations::Line& noteAt(int row) const
    {
        return m_plan.annotations[ref(row).listing].line(ref(row).detail);
    }
    /// The row that shows the instruction, or the fold that hides it. Negative outside an excerpt.
    int rowOf(int instruction, int listing = 0) const { return m_rowOfInstruction[listing][instruction]; }
    /// How hot the row's instruction is, without making the row.
    std::optional<double> intensityAt(int row) const;

    bool isSide() const { return m_plan.isSide; }
    bool showsAllComments() const { return m_showsAllComments; }
    bool isNarrow() const { return m_columns.isNarrow; }
    const Columns& columns() const { return m_columns; }
    const HeatFormat& format() const { return m_format; }
    /// With rows as positions.
    const Lanes& lanes() const { return m_lanes; }
    /// The bundles of a lane that touch the given rows.
    std::span<const ArrowBundle> bundlesIn(int lane, IndexRange rows) const;

private:
    Row instructionRow(int index) const;
    Spans textOfRow(int index) const;
    void indexRows();
    ArrowBundle placedOnRows(const ArrowBundle& bundle, int listing) const;
    void placeArrows();
    void addColumns(const HiddenColumns& hidden);
    void measureColumns();

    TablePlan m_plan;
    HeatFormat m_format;
    bool m_showsAllComments;

    std::vector<std::vector<int>> m_rowOfInstruction;
    Lanes m_lanes;
    Columns m_columns;
};

} // namespace asmheat
