#pragma once

#include "core/rows/comparison_sheet.h"
#include "widgets/paint/row_painter.h"

namespace asmheat {

/// Left side, a middle for words and ribbons, right side, and the change in cost.
struct ComparisonLayout
{
    /// Without a width, each side is as wide as its widest row, which takes a look at them all.
    ComparisonLayout(const ComparisonSheet& sheet, const Appearance& appearance,
                     std::optional<double> width = std::nullopt);

    double width() const { return delta.right(); }

    ColumnLayout::Extent left;
    ColumnLayout::Extent middle;
    ColumnLayout::Extent right;
    ColumnLayout::Extent delta;
};

/// The colour that stands for the row's kind of difference, if it has one.
std::optional<QColor> markColor(const RowMark& mark);

QColor moveColor(int move);
QColor deltaColor(bool isSlower, const CodeTheme& theme);

struct ComparisonPainter
{
    QPainter& painter;
    const ComparisonSheet& sheet;
    const Appearance& appearance;
    ComparisonLayout layout;
    /// Both sides, but for their heat, are drawn this many pixels to the left.
    double scroll = 0;

    void paintHeader() const;
    void paintRows(IndexRange rows, const Highlights& highlights = {}) const;

private:
    void inEachSide(double height, const std::function<void(RowPainter&, const RowTable&)>& paint) const;
    QColor plainGroundOf(int row) const;
    QColor tintOf(int row) const;
    QColor groundOf(const RowTable& side, int row) const;
    void paintBesideSides(int row, double top) const;
    void paintRibbons(IndexRange rows) const;
    void paintWord(int row, double top) const;
};

} // namespace asmheat
