#pragma once

#include "core/code/flow/value_flow.h"
#include "widgets/paint/arrow_painter.h"
#include "widgets/paint/code_pen.h"

namespace asmheat {

/// What the user is doing to a table, as far as it shows.
struct Highlights
{
    IndexRange selectedRows;
    LitArrows arrows;
    QString searchText;
    /// Its aliases are marked too.
    std::optional<Register> litRegister;
    /// Per instruction. Where there is one, the others are dimmed.
    const std::vector<bool>* emphasised = nullptr;
    /// Of the current instruction.
    ValueFlow flow;
};

/// Draws a table's rows with any `QPainter`, from its origin and `width` pixels wide.
class RowPainter
{
public:
    /// Headings and notes stay in sight where the first `scroll` pixels are not.
    RowPainter(QPainter& painter, const RowTable& table, const Appearance& appearance, double width, double scroll = 0);

    static int headerHeight(const Appearance& appearance) { return appearance.rowHeight + 4; }

    static void paintHeaderBackground(QPainter& painter, const Appearance& appearance, double width);

    /// The width at which no row is cut short. It looks at every row.
    static double naturalWidth(const RowTable& table, const Appearance& appearance);
    /// Where the row's first match ends. Zero where it shows none.
    static double endOfMatch(const RowTable& table, int index, const Appearance& appearance, const QString& query);

    void paintHeader();
    /// Fills each row whole. `groundOf` gives the colour of a plain one, which is otherwise the theme's.
    void paintRows(IndexRange rows, const Highlights& highlights = {}, const std::function<QColor(int)>& groundOf = {});

private:
    void paintRow(const Row& row, double top);
    double keptInSight(double x) const;
    void paintInstruction(const Row& row, double top);
    void paintComment(const Spans& spans, double x, double top);
    bool isInSight(const Column& column, ColumnLayout::Extent extent) const;
    void paintFlow(bool isSource, bool isUse, double top);
    void paintRegister(int row, const Register& lit, double top);
    /// Returns where it ends, as does `paintCode`.
    double paintTag(const RowCell& tag, double x, double top);
    double paintCode(const Spans& spans, double x, double top);
    void paintProse(const Spans& spans, double x, double top, Qt::TextElideMode elision = Qt::ElideRight);

    QPainter& m_painter;
    const RowTable& m_table;
    const Appearance& m_appearance;
    CodePen m_pen;
    ColumnLayout m_layout;
    double m_width;
    double m_scroll;
    /// Of the row that is being painted.
    QColor m_ground;
};

void paintCentred(QPainter& painter, QRectF area, const QString& text, const QFont& font, const QColor& color);

} // namespace asmheat
