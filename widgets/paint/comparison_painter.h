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

class ComparisonPainter
{
public:
    /// Both sides, but for their heat, are drawn `scroll` pixels to the left.
    ComparisonPainter(QPainter& painter, const ComparisonSheet& sheet, const Appearance& appearance,
                      const ComparisonLayout& layout, double scroll = 0);

    void paintHeader();
    void paintRows(IndexRange rows, const Highlights& highlights = {});

private:
    void inEachSide(double height, const std::function<void(RowPainter&, const RowTable&)>& paint);
    QColor tintOf(int row) const;
    QColor groundOf(const RowTable& side, int row) const;
    void paintBesideSides(int row, double top);
    void paintRibbons(IndexRange rows);
    void paintWord(int row, double top);

    QPainter& m_painter;
    const ComparisonSheet& m_sheet;
    const Appearance& m_appearance;
    ComparisonLayout m_layout;
    double m_scroll;
};

} // namespace asmheat
