#pragma once

#include "core/compare/comparison.h"
#include "core/rows/row_table.h"

namespace asmheat {

using ComparisonPtr = std::shared_ptr<const Comparison>;

/// What a row of a comparison says beyond its two sides.
struct RowMark
{
    IndexRange pairs;
    /// `Same` for what the options hide, and for rows that are no instruction.
    Change change = Change::Same;
    /// An index into the sheet's moves.
    std::optional<int> move;
    /// It is the first row of that move on its side.
    bool startsMove = false;
    /// What the block that begins here costs more or less on the right.
    QString delta;
    bool isSlower = false;
    bool exceedsNoise = false;
    /// It is a gain or a loss, and is coloured as one.
    bool isStressed = false;

    bool isDifference() const { return move || change == Change::Registers || asmheat::isDifference(change); }
    /// `inverted`, `moved`… Empty where there is nothing to say.
    QString word() const;
};

/// A comparison as two tables of equally many rows.
class ComparisonSheet
{
public:
    ComparisonSheet(ComparisonPtr comparison, const RowOptions& options);

    const Comparison& comparison() const { return *m_comparison; }
    const RowTable& left() const { return *m_left; }
    const RowTable& right() const { return *m_right; }
    int rowCount() const { return countOf(m_marks); }
    const RowMark& mark(int row) const { return m_marks[row]; }
    /// In rows.
    const std::vector<Move>& moves() const { return m_moves; }
    /// `Δ ns/op`. Empty where the two sides' costs cannot be compared.
    const QString& deltaTitle() const { return m_deltaTitle; }

    /// The pair's own row, or the fold that hides it. Outside an excerpt, the row just beyond its end.
    int rowOfPair(int pair) const { return m_rowOfPair[pair]; }
    /// The first row of each stretch of differences.
    std::vector<int> differences() const;
    /// Where the hottest differences begin or, without any, the hottest row.
    int openingRow() const;

private:
    void markMoves();
    void markDeltas();

    ComparisonPtr m_comparison;
    std::vector<RowMark> m_marks;
    std::vector<int> m_rowOfPair;
    std::vector<Move> m_moves;
    QString m_deltaTitle;
    std::unique_ptr<const RowTable> m_left;
    std::unique_ptr<const RowTable> m_right;
};

} // namespace asmheat
