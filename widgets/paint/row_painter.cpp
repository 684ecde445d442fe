#include "widgets/paint/row_painter.h"

#include "core/rows/instruction_spans.h"
#include "core/rows/search.h"
#include "widgets/paint/colors.h"

#include <QPainter>

namespace asmheat {

namespace {

double proseWidth(const Spans& spans, const Appearance& appearance)
{
    double width = 0;
    for (const Span& span : spans)
        width += QFontMetricsF(appearance.proseFontOf(span.style)).horizontalAdvance(span.text);
    return width;
}

double tagWidth(const RowCell& tag, const Appearance& appearance)
{
    return tag.spans.empty()
               ? 0
               : QFontMetricsF(appearance.tagFont).horizontalAdvance(tag.tagText()) + appearance.widthOf(2);
}

double rightEdgeOf(const Row& row, const Columns& columns, const ColumnLayout& layout, const Appearance& appearance)
{
    const QFontMetricsF codeMetrics(appearance.strongCodeFont);
    if (const int prose = columns.indexOf(ColumnStyle::Prose); row.kind == RowKind::Comment)
        return columns.all[prose].width > 0
                   ? layout.extents[prose].left + proseWidth(row.cells[prose].spans, appearance)
                   : 0;
    if (row.kind == RowKind::Remark || row.kind == RowKind::Trailer)
        return layout.address.left + codeMetrics.horizontalAdvance(textOf(row.text));
    if (row.kind != RowKind::Instruction)
        return (row.kind == RowKind::Fold || row.kind == RowKind::Gap ? layout.code : layout.address).left +
               layout.padding + proseWidth(row.text, appearance);
    double x = 0;
    for (const auto [column, extent, cell] : std::views::zip(columns.all, layout.extents, row.cells)) {
        if (column.style == ColumnStyle::Instruction)
            x = extent.left + codeMetrics.horizontalAdvance(cell.text());
        else if (column.style == ColumnStyle::Tag && column.width > 0)
            x = std::max(extent.left, x + layout.padding) + tagWidth(cell, appearance);
        else if (column.style == ColumnStyle::Prose && column.width > 0)
            x = std::max(extent.left, x + 2 * layout.padding) +
                std::max(proseWidth(cell.spans, appearance), appearance.widthOf(8));
    }
    return x;
}

} // namespace

RowPainter::RowPainter(QPainter& painter, const RowTable& table, const Appearance& appearance, double width,
                       double scroll)
    : m_painter(painter)
    , m_table(table)
    , m_appearance(appearance)
    , m_pen{painter, appearance}
    , m_layout(table.columns(), appearance)
    , m_width(width)
    , m_scroll(scroll)
{
}

void RowPainter::paintHeaderBackground(QPainter& painter, const Appearance& appearance, double width)
{
    painter.fillRect(QRectF(0, 0, width, headerHeight(appearance)), appearance.theme.rule);
    painter.fillRect(QRectF(0, 1, width, headerHeight(appearance) - 2), appearance.theme.shade);
}

double RowPainter::naturalWidth(const RowTable& table, const Appearance& appearance)
{
    const ColumnLayout layout(table.columns(), appearance);
    double width = layout.code.right();
    for (int row = 0; row < table.rowCount(); ++row)
        width = std::max(width, rightEdgeOf(table.row(row), table.columns(), layout, appearance));
    return std::ceil(width + 2 * layout.padding);
}

double RowPainter::endOfMatch(const RowTable& table, int index, const Appearance& appearance, const QString& query)
{
    const Columns& columns = table.columns();
    const ColumnLayout layout(columns, appearance);
    Row row = table.row(index);
    const QString code =
        upToMatch(textOf(row.text) + row.cells[columns.indexOf(ColumnStyle::Instruction)].text(), query);
    if (!code.isEmpty())
        return layout.code.left + appearance.widthOf(countOf(code));
    for (const int column : columns.of(ColumnStyle::Prose).indices()) {
        if (const QString head = upToMatch(row.cells[column].text(), query); !head.isEmpty()) {
            row.cells.resize(column + 1);
            row.cells.back() = {{{Style::Comment, head}}};
            return rightEdgeOf(row, columns, layout, appearance);
        }
    }
    for (const int column : columns.of(ColumnStyle::Tag).indices()) {
        if (!matchesIn(row.cells[column].tagText(), query).empty())
            return layout.extents[column].left + tagWidth(row.cells[column], appearance);
    }
    return 0;
}

void RowPainter::paintHeader()
{
    const int height = headerHeight(m_appearance);
    paintHeaderBackground(m_painter, m_appearance, m_width);
    m_painter.setFont(m_appearance.titleFont);
    m_painter.setPen(m_appearance.theme.muted);
    for (const auto [column, extent] : std::views::zip(m_table.columns().all, m_layout.extents)) {
        const Qt::Alignment side = column.style < ColumnStyle::Arrows ? Qt::AlignRight : Qt::AlignLeft;
        const bool fits =
            extent.right() <= m_width || extent.left + m_appearance.widthOf(countOf(column.title)) <= m_width;
        if (fits && column.width > 0 && isInSight(column, extent))
            m_painter.drawText(QRectF(extent.left, 0, extent.width - m_layout.padding, height),
                               static_cast<int>(side | Qt::AlignVCenter) | Qt::TextDontClip, column.title);
    }
}

void RowPainter::paintRows(IndexRange rows, const Highlights& highlights, const std::function<QColor(int)>& groundOf)
{
    m_pen.searchText = highlights.searchText;
    for (const int index : rows.indices()) {
        const double top = (index - rows.begin) * m_appearance.rowHeight;
        const auto instruction = m_table.instructionAt(index);
        if (highlights.selectedRows.contains(index))
            m_ground = m_appearance.theme.selection;
        else if (isShaded(m_table.ref(index).kind))
            m_ground = m_appearance.theme.shade;
        else
            m_ground = groundOf ? groundOf(index) : m_appearance.theme.background;
        m_painter.fillRect(QRectF(0, top, m_width, m_appearance.rowHeight), m_ground);
        m_painter.setOpacity(instruction && highlights.emphasised && !(*highlights.emphasised)[*instruction] ? 0.3 : 1);
        if (instruction)
            paintFlow(std::ranges::binary_search(highlights.flow.sources, *instruction),
                      std::ranges::binary_search(highlights.flow.uses, *instruction), top);
        paintRow(m_table.row(index), top);
        if (instruction && highlights.litRegister)
            paintRegister(index, *highlights.litRegister, top);
        m_painter.setOpacity(1);
    }
    paintArrows(m_painter, m_table, m_layout, m_appearance, rows, highlights.arrows);
}

void RowPainter::paintRow(const Row& row, double top)
{
    const CodeTheme& theme = m_appearance.theme;
    const QRectF area(0, top, m_width, m_appearance.rowHeight);
    if (row.startsBlock)
        m_painter.fillRect(QRectF(0, top, m_width, 1), theme.rule);

    switch (row.kind) {
    case RowKind::Instruction: paintInstruction(row, top); break;
    case RowKind::Comment:
        if (const int prose = m_table.columns().indexOf(ColumnStyle::Prose); m_layout.extents[prose].width > 0)
            paintProse(row.cells[prose].spans, m_layout.extents[prose].left, top);
        break;
    case RowKind::Note:
        m_painter.fillRect(area.adjusted(m_layout.address.left, 0, 0, 0), theme.note);
        m_painter.fillRect(QRectF(keptInSight(m_layout.address.left), top, 2, area.height()), theme.accent);
        paintProse(row.text, keptInSight(m_layout.address.left) + m_layout.padding, top);
        break;
    case RowKind::Remark:
    case RowKind::Trailer: paintCode(row.text, m_layout.address.left, top); break;
    case RowKind::LoopTitle: paintProse(row.text, keptInSight(m_layout.address.left), top); break;
    case RowKind::Title: paintProse(row.text, m_scroll + m_layout.padding, top); break;
    case RowKind::Blank: break;
    case RowKind::Fold: {
        const double size = m_appearance.characterWidth * 0.45;
        const QPointF middle(keptInSight(m_layout.code.left - 3.5 * size) + size, area.center().y());
        m_painter.save();
        m_painter.setRenderHint(QPainter::Antialiasing);
        m_painter.setPen(QPen(theme.muted, 1.3));
        m_painter.drawPolyline(QPolygonF{middle - QPointF(size, size), middle, middle + QPointF(-size, size)});
        m_painter.restore();
        paintProse(row.text, middle.x() + 2.5 * size, top);
        break;
    }
    case RowKind::Gap:
        paintProse(row.text, keptInSight(m_layout.code.left), top);
        m_painter.setPen(QPen(theme.arrow, 1, Qt::DotLine));
        m_painter.drawLine(QLineF(0, top, m_width, top));
        m_painter.drawLine(QLineF(0, area.bottom() - 1, m_width, area.bottom() - 1));
        break;
    }
}

double RowPainter::keptInSight(double x) const
{
    return m_scroll > 0 ? std::max(x, m_scroll + m_layout.pinnedWidth + m_layout.padding) : x;
}

void RowPainter::paintInstruction(const Row& row, double top)
{
    const CodeTheme& theme = m_appearance.theme;
    paintShortArrow(m_painter, row.shortArrow, m_layout, m_appearance, top);
    if (row.isNoted)
        m_painter.fillRect(QRectF(m_layout.code.left - m_layout.padding, top, 2, m_appearance.rowHeight), theme.accent);
    // Where the instruction, and then its tags, end. A long one pushes what follows to the right.
    double end = 0;
    for (const auto [column, extent, cell] : std::views::zip(m_table.columns().all, m_layout.extents, row.cells)) {
        if (cell.spans.empty() || !isInSight(column, extent))
            continue;
        const QPointF figureEnd(extent.right() - m_layout.padding, top);
        switch (column.style) {
        case ColumnStyle::HeatFigure: {
            const QColor fill = theme.heat(cell.intensity);
            m_painter.fillRect(QRectF(extent.left, top, extent.width - 1, m_appearance.rowHeight), fill);
            m_pen.writeUpTo(figureEnd, cell.text(), mixed(inkOn(fill), fill, cell.isDoubtful ? 0.45 : 0));
            break;
        }
        case ColumnStyle::Figure: m_pen.writeUpTo(figureEnd, cell.text(), theme.muted); break;
        case ColumnStyle::Arrows: break;
        case ColumnStyle::RowAddress:
        case ColumnStyle::Label:
        case ColumnStyle::Instruction: end = paintCode(cell.spans, extent.left, top); break;
        case ColumnStyle::Tag:
            end = paintTag(cell, std::max(extent.left, end + m_layout.padding), top) - m_layout.padding;
            break;
        case ColumnStyle::Prose:
            paintComment(cell.spans, std::max(extent.left, end + 2 * m_layout.padding), top);
            break;
        }
    }
}

bool RowPainter::isInSight(const Column& column, ColumnLayout::Extent extent) const
{
    if (column.style == ColumnStyle::Prose && extent.left + m_appearance.widthOf(8) >= m_width)
        return false;
    return column.width > 0 || column.style == ColumnStyle::Instruction;
}

/// Elides `Class.method:12` at its start, unless a search has marked it: marks are measured from the start.
void RowPainter::paintComment(const Spans& spans, double x, double top)
{
    const bool fits =
        spans.empty() || x + QFontMetricsF(m_appearance.textFont).horizontalAdvance(spans.front().text) < m_width - 2;
    const bool keepsStart =
        fits || spans.front().text.startsWith(u';') || !matchesIn(textOf(spans), m_pen.searchText).empty();
    paintProse(spans, x, top, keepsStart ? Qt::ElideRight : Qt::ElideLeft);
}

/// A triangle that points out of a source's row, and one that points into the row of a use.
void RowPainter::paintFlow(bool isSource, bool isUse, double top)
{
    if (!isSource && !isUse)
        return;
    const QColor color = isSource ? m_appearance.theme.accent : m_appearance.theme.loopArrow;
    const double size = m_layout.padding * 0.6;
    const QPointF middle(m_layout.code.left - m_layout.padding, top + m_appearance.rowHeight / 2.0);
    m_painter.fillRect(
        QRectF(m_layout.code.left - 2, top + 1, m_layout.code.width - m_layout.padding, m_appearance.rowHeight - 2),
        mixed(m_ground, color, 0.14));
    m_painter.save();
    m_painter.setRenderHint(QPainter::Antialiasing);
    m_painter.setPen(Qt::NoPen);
    for (const int sign : {-1, 1}) {
        if (sign < 0 ? !isSource : !isUse)
            continue;
        const QPointF base = middle - QPointF(isSource && isUse ? 0 : sign * size / 2, 0);
        m_painter.setBrush(sign < 0 ? m_appearance.theme.accent : m_appearance.theme.loopArrow);
        m_painter.drawPolygon(
            QPolygonF{base - QPointF(0, size), base + QPointF(sign * size, 0), base + QPointF(0, size)});
    }
    m_painter.restore();
}

/// Tints each use of the register, and outlines those that write it.
void RowPainter::paintRegister(int row, const Register& lit, double top)
{
    for (const RegisterUse& use : registersOf(m_table.listingAt(row), m_table.ref(row).instructions.begin)) {
        if (!use.reg.aliases(lit))
            continue;
        const QRectF area(std::floor(m_layout.code.left + m_appearance.widthOf(use.text.begin)) - 0.5, top + 1.5,
                          std::ceil(m_appearance.widthOf(use.text.size())) + 1, m_appearance.rowHeight - 3);
        m_painter.fillRect(area, QColor(255, use.isWritten ? 130 : 212, 0, 64));
        m_painter.setPen(m_appearance.theme.loopArrow);
        m_painter.setBrush(Qt::NoBrush);
        if (use.isWritten)
            m_painter.drawRect(area);
    }
}

double RowPainter::paintTag(const RowCell& tag, double x, double top)
{
    const double room = m_width - x - m_appearance.widthOf(2);
    if (room < m_appearance.widthOf(2))
        return x;
    const CodeTheme& theme = m_appearance.theme;
    const QFontMetricsF metrics(m_appearance.tagFont);
    RowCell fitted = tag; // It is shortened and never dropped, or the row would seem to have no idiom.
    if (metrics.horizontalAdvance(tag.tagText()) > room)
        fitted.spans.front().text = metrics.elidedText(tag.text(), Qt::ElideRight, room - m_appearance.widthOf(1));
    const QRectF area(std::round(x), top + 2.5, tagWidth(fitted, m_appearance), m_appearance.rowHeight - 5);
    const bool isMatch = !matchesIn(tag.tagText(), m_pen.searchText).empty();
    if (isMatch)
        m_painter.fillRect(QRectF(x - 3, top + 1, area.width() + 6, m_appearance.rowHeight - 2), theme.match);
    m_painter.save();
    m_painter.setRenderHint(QPainter::Antialiasing);
    m_painter.setPen(tag.isDoubtful ? QPen(theme.rule) : QPen(Qt::NoPen));
    m_painter.setBrush(tag.isDoubtful ? QBrush() : mixed(isMatch ? theme.match : m_ground, theme.text, 0.09));
    m_painter.drawRoundedRect(area, area.height() / 2, area.height() / 2);
    m_painter.restore();
    paintCentred(m_painter, area, fitted.tagText(), m_appearance.tagFont, theme.colorOf(Style::Comment));
    return area.right();
}

double RowPainter::paintCode(const Spans& spans, double x, double top)
{
    m_pen.markMatches({x, top}, textOf(spans), m_appearance.codeFont);
    const bool isCut = x + m_appearance.widthOf(countOf(textOf(spans))) > m_width;
    for (Span span : spans) {
        if (const int room = qFloor((m_width - x) / m_appearance.characterWidth) - 1; isCut && room < span.text.size())
            span.text = room < 0 ? QString() : span.text.left(room) + u'…';
        if (span.differs)
            m_painter.fillRect(QRectF(x, top + 1, m_appearance.widthOf(countOf(span.text)), m_appearance.rowHeight - 2),
                               m_appearance.theme.match);
        if (x < m_width)
            m_pen.write({x, top}, span.text, m_appearance.theme.colorOf(span.style),
                        span.style == Style::Mnemonic || span.style == Style::Jump);
        // Only a name can hold characters that are wider than the others.
        x += span.style == Style::Symbol ? QFontMetricsF(m_appearance.codeFont).horizontalAdvance(span.text)
                                         : m_appearance.widthOf(countOf(span.text));
    }
    return x;
}

void RowPainter::paintProse(const Spans& spans, double x, double top, Qt::TextElideMode elision)
{
    m_pen.markMatches({x, top}, textOf(spans), m_appearance.textFont);
    for (const Span& span : spans) {
        const QFont& font = m_appearance.proseFontOf(span.style);
        const QFontMetricsF metrics(font);
        const double width = metrics.horizontalAdvance(span.text);
        const double room = m_width - x - 2;
        m_painter.setFont(font);
        m_painter.setPen(m_appearance.theme.colorOf(span.style));
        m_painter.drawText(qRound(x), qRound(top) + m_appearance.baseline,
                           width > room ? metrics.elidedText(span.text, elision, room) : span.text);
        if (width > room)
            return;
        x += width;
    }
}

void paintCentred(QPainter& painter, QRectF area, const QString& text, const QFont& font, const QColor& color)
{
    const QFontMetricsF metrics(font);
    const double baseline = std::round(area.center().y() + metrics.capHeight() / 2);
    painter.setFont(font);
    painter.setPen(color);
    painter.drawText(QPointF(area.center().x() - metrics.horizontalAdvance(text) / 2, baseline), text);
}

} // namespace asmheat
