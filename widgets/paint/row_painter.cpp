#include "widgets/paint/row_painter.h"

#include "core/rows/search.h"
#include "widgets/paint/colors.h"

#include <QPainter>
#include <Qt>

namespace asmheat {

namespace {

double proseWidth(const Spans& spans, const Look& look)
{
    double width = 0;
    for (const Span& span : spans)
        width += QFontMetricsF(ProsePen::fontOf(span.style, look)).horizontalAdvance(span.text);
    return width;
}

double tagWidth(const Tag& tag, const Look& look)
{
    return tag.text.isEmpty() ? 0 : QFontMetricsF(look.tagFont).horizontalAdvance(tag.shown()) + look.widthOf(2);
}

double rightEdgeOf(const Row& row, const PaneLayout& layout, const Look& look)
{
    if (row.kind == RowKind::Comment)
        return layout.java.width > 0 ? layout.java.left + proseWidth(row.java, look) : 0;
    const double codeWidth = QFontMetricsF(look.strongCodeFont).horizontalAdvance(textOf(row.code));
    if (row.kind == RowKind::Remark || row.kind == RowKind::Trailer)
        return layout.address.left + codeWidth;
    if (row.kind != RowKind::Instruction)
        return (row.kind == RowKind::Fold || row.kind == RowKind::Gap ? layout.code : layout.address).left +
               layout.padding + proseWidth(row.code, look);
    double x = layout.code.left + codeWidth;
    if (layout.what.width > 0)
        x = std::max(layout.what.left, x + layout.padding) + tagWidth(row.what, look);
    if (layout.java.width > 0)
        x = std::max(layout.java.left, x + 2 * layout.padding) + std::max(proseWidth(row.java, look), look.widthOf(8));
    return x;
}

} // namespace

PanePainter::PanePainter(QPainter& painter, const Pane& pane, const Look& look, double width, double scroll)
    : m_painter(painter)
    , m_pane(pane)
    , m_look(look)
    , m_pen(painter, look)
    , m_prose(painter, look)
    , m_layout(pane.columns(), look)
    , m_width(width)
    , m_scroll(scroll)
{
}

void PanePainter::paintHeaderBackground(QPainter& painter, const Look& look, double width)
{
    painter.fillRect(QRectF(0, 0, width, headerHeight(look)), look.theme.rule);
    painter.fillRect(QRectF(0, 1, width, headerHeight(look) - 2), look.theme.shade);
}

double PanePainter::naturalWidth(const Pane& pane, const Look& look)
{
    const PaneLayout layout(pane.columns(), look);
    double width = layout.code.right();
    for (int row = 0; row < pane.rowCount(); ++row)
        width = std::max(width, rightEdgeOf(pane.row(row), layout, look));
    return std::ceil(width + 2 * layout.padding);
}

double PanePainter::endOfMatch(const Pane& pane, int index, const Look& look, const QString& query)
{
    const PaneLayout layout(pane.columns(), look);
    Row row = pane.row(index);
    if (const QString code = upToMatch(textOf(row.code), query); !code.isEmpty())
        return layout.code.left + look.widthOf(countOf(code));
    const QString java = upToMatch(textOf(row.java), query);
    row.java = {{Style::Comment, java}};
    if (!java.isEmpty())
        return rightEdgeOf(row, layout, look);
    return matchesIn(row.what.shown(), query).empty() ? 0 : layout.what.left + tagWidth(row.what, look);
}

void PanePainter::paintHeader()
{
    const int height = headerHeight(m_look);
    paintHeaderBackground(m_painter, m_look, m_width);
    m_painter.setFont(m_look.titleFont);
    m_painter.setPen(m_look.theme.muted);
    const auto title = [&](const Column& column, PaneLayout::Extent extent, Qt::Alignment alignment) {
        if (column.width > 0 &&
            (extent.right() <= m_width || extent.left + m_look.widthOf(countOf(column.title)) <= m_width))
            m_painter.drawText(QRectF(extent.left, 0, extent.width - m_layout.padding, height),
                               static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextDontClip, column.title);
    };
    const Columns& columns = m_pane.columns();
    for (const int event : indicesOf(columns.heat))
        title(columns.heat[event], m_layout.heat[event], Qt::AlignRight);
    title(columns.blockHeat, m_layout.blockHeat, Qt::AlignRight);
    title(columns.blockRatio, m_layout.blockRatio, Qt::AlignRight);
    title(columns.address, m_layout.address, Qt::AlignLeft);
    title(columns.code, m_layout.code, Qt::AlignLeft);
    title(columns.what, m_layout.what, Qt::AlignLeft);
    if (hasRoomForJava())
        title(columns.java, m_layout.java, Qt::AlignLeft);
}

void PanePainter::paintRows(IndexRange rows, const Highlights& highlights, const std::function<QColor(int)>& groundOf)
{
    m_searchText = highlights.searchText;
    for (const int index : rows.indices()) {
        const RowRef& ref = m_pane.ref(index);
        const double top = (index - rows.begin) * m_look.rowHeight;
        const bool isInstruction = ref.kind == RowKind::Instruction;
        if (highlights.selectedRows.contains(index))
            m_ground = m_look.theme.selection;
        else if (ref.kind == RowKind::Fold || ref.kind == RowKind::Gap || ref.kind == RowKind::Title)
            m_ground = m_look.theme.shade;
        else
            m_ground = groundOf ? groundOf(index) : m_look.theme.background;
        m_painter.fillRect(QRectF(0, top, m_width, m_look.rowHeight), m_ground);
        m_painter.setOpacity(
            isInstruction && highlights.emphasised && !(*highlights.emphasised)[ref.instructions.begin] ? 0.3 : 1);
        paintRow(m_pane.row(index), top);
        if (isInstruction && highlights.litRegister)
            paintRegister(index, *highlights.litRegister, top);
        m_painter.setOpacity(1);
    }
    paintArrows(m_painter, m_pane, m_layout, m_look, rows, highlights.arrows);
}

void PanePainter::paintRow(const Row& row, double top)
{
    const CodeTheme& theme = m_look.theme;
    const QRectF area(0, top, m_width, m_look.rowHeight);
    if (row.startsBlock)
        m_painter.fillRect(QRectF(0, top, m_width, 1), theme.rule);

    switch (row.kind) {
    case RowKind::Instruction: paintInstruction(row, top); break;
    case RowKind::Comment:
        if (m_layout.java.width > 0)
            paintProse(row.java, m_layout.java.left, top);
        break;
    case RowKind::Note:
        m_ground = theme.note;
        m_painter.fillRect(area.adjusted(m_layout.address.left, 0, 0, 0), m_ground);
        m_painter.fillRect(QRectF(keptInSight(m_layout.address.left), top, 2, area.height()), theme.accent);
        paintProse(row.code, keptInSight(m_layout.address.left) + m_layout.padding, top);
        break;
    case RowKind::Remark:
    case RowKind::Trailer: paintCode(row.code, m_layout.address.left, top); break;
    case RowKind::LoopTitle: paintProse(row.code, keptInSight(m_layout.address.left), top); break;
    case RowKind::Title: paintProse(row.code, m_scroll + m_layout.padding, top); break;
    case RowKind::Blank: break;
    case RowKind::Fold: {
        const double size = m_look.characterWidth * 0.45;
        const QPointF middle(keptInSight(m_layout.code.left - 3.5 * size) + size, area.center().y());
        m_painter.save();
        m_painter.setRenderHint(QPainter::Antialiasing);
        m_painter.setPen(QPen(theme.muted, 1.3));
        m_painter.drawPolyline(QPolygonF{middle - QPointF(size, size), middle, middle + QPointF(-size, size)});
        m_painter.restore();
        paintProse(row.code, middle.x() + 2.5 * size, top);
        break;
    }
    case RowKind::Gap:
        paintProse(row.code, keptInSight(m_layout.code.left), top);
        m_painter.setPen(QPen(theme.arrow, 1, Qt::DotLine));
        m_painter.drawLine(QLineF(0, top, m_width, top));
        m_painter.drawLine(QLineF(0, area.bottom() - 1, m_width, area.bottom() - 1));
        break;
    }
}

double PanePainter::keptInSight(double x) const
{
    return m_scroll > 0 ? std::max(x, m_scroll + m_layout.pinnedWidth() + m_layout.padding) : x;
}

void PanePainter::paintInstruction(const Row& row, double top)
{
    const CodeTheme& theme = m_look.theme;
    for (const int event : indicesOf(m_layout.heat)) {
        const HeatCell& cell = row.heat[event];
        if (cell.text.isEmpty())
            continue;
        const PaneLayout::Extent extent = m_layout.heat[event];
        const QColor fill = theme.heat(cell.intensity);
        m_painter.fillRect(QRectF(extent.left, top, extent.width - 1, m_look.rowHeight), fill);
        paintRightAligned(cell.text, mixed(inkOn(fill), fill, cell.isFaint ? 0.45 : 0), extent, top);
    }
    if (m_layout.blockHeat.width > 0)
        paintRightAligned(row.blockHeat, theme.muted, m_layout.blockHeat, top);
    if (m_layout.blockRatio.width > 0)
        paintRightAligned(row.blockRatio, theme.muted, m_layout.blockRatio, top);
    paintStub(m_painter, row.stub, m_layout, m_look, top);
    if (row.isNoted)
        m_painter.fillRect(QRectF(m_layout.code.left - m_layout.padding, top, 2, m_look.rowHeight), theme.accent);
    if (m_layout.address.width > 0)
        paintCode({{Style::Muted, row.address}}, m_layout.address.left, top);
    paintCode({{Style::Label, row.label}}, m_layout.label.left, top);
    double end = paintCode(row.code, m_layout.code.left, top);
    if (m_layout.what.width > 0 && !row.what.text.isEmpty())
        end = paintTag(row.what, std::max(m_layout.what.left, end + m_layout.padding), top) - m_layout.padding;
    if (hasRoomForJava())
        paintJava(row.java, std::max(m_layout.java.left, end + 2 * m_layout.padding), top);
}

/// Of `Class.method:12`, the end says most. The marks of a search are measured from its start, though.
void PanePainter::paintJava(const Spans& spans, double x, double top)
{
    const bool fits = spans.empty() || x + m_prose.widthOf(spans.front().text, m_look.textFont) < m_width - 2;
    const bool keepsStart =
        fits || spans.front().text.startsWith(u';') || !matchesIn(textOf(spans), m_searchText).empty();
    paintProse(spans, x, top, keepsStart ? Qt::ElideRight : Qt::ElideLeft);
}

bool PanePainter::hasRoomForJava() const
{
    return m_layout.java.width > 0 && m_layout.java.left + m_look.widthOf(8) < m_width;
}

/// A read has a wash, and a write a frame as well.
void PanePainter::paintRegister(int row, const Register& lit, double top)
{
    for (const RegisterUse& use : m_pane.listingAt(row).registersOf(m_pane.ref(row).instructions.begin)) {
        if (!use.reg.aliases(lit))
            continue;
        const QRectF area(std::floor(m_layout.code.left + m_look.widthOf(use.text.begin)) - 0.5, top + 1.5,
                          std::ceil(m_look.widthOf(use.text.size())) + 1, m_look.rowHeight - 3);
        m_painter.fillRect(area, QColor(255, use.isWritten ? 130 : 212, 0, 64));
        m_painter.setPen(m_look.theme.loopArrow);
        m_painter.setBrush(Qt::NoBrush);
        if (use.isWritten)
            m_painter.drawRect(area);
    }
}

double PanePainter::paintTag(const Tag& tag, double x, double top)
{
    const double room = m_width - x - m_look.widthOf(2);
    if (room < m_look.widthOf(2))
        return x;
    Tag fitted = tag; // One that was left out would read as no idiom.
    if (m_prose.widthOf(tag.shown(), m_look.tagFont) > room)
        fitted.text = QFontMetricsF(m_look.tagFont).elidedText(tag.text, Qt::ElideRight, room - m_look.widthOf(1));
    if (matchesIn(tag.shown(), m_searchText).empty())
        return m_prose.writeTag({x, top}, fitted, m_ground);
    m_painter.fillRect(QRectF(x - 3, top + 1, tagWidth(fitted, m_look) + 6, m_look.rowHeight - 2), m_look.theme.match);
    return m_prose.writeTag({x, top}, fitted, m_look.theme.match);
}

void PanePainter::paintRightAligned(const QString& text, const QColor& color, PaneLayout::Extent extent, double top)
{
    m_pen.writeUpTo({extent.right() - m_layout.padding, top + m_look.baseline}, text, color);
}

double PanePainter::paintCode(const Spans& spans, double x, double top)
{
    paintMatches(textOf(spans), m_look.codeFont, x, top);
    const bool isCut = x + m_look.widthOf(countOf(textOf(spans))) > m_width;
    for (Span span : spans) {
        if (const int room = qFloor((m_width - x) / m_look.characterWidth) - 1; isCut && room < span.text.size())
            span.text = room < 0 ? QString() : span.text.left(room) + u'…';
        if (span.differs)
            m_painter.fillRect(QRectF(x, top + 1, m_look.widthOf(countOf(span.text)), m_look.rowHeight - 2),
                               m_look.theme.match);
        if (x < m_width)
            m_pen.write({x, top + m_look.baseline}, span.text, m_look.theme.colorOf(span.style),
                        span.style == Style::Mnemonic || span.style == Style::Jump);
        // Only a name can hold characters that are wider than the others.
        x += span.style == Style::Symbol ? QFontMetricsF(m_look.codeFont).horizontalAdvance(span.text)
                                         : m_look.widthOf(countOf(span.text));
    }
    return x;
}

void PanePainter::paintProse(const Spans& spans, double x, double top, Qt::TextElideMode elision)
{
    const QString text = textOf(spans);
    paintMatches(text, m_look.textFont, x, top);
    const auto ground = matchesIn(text, m_searchText).empty() ? std::optional(m_ground) : std::nullopt;
    for (const Span& span : spans) {
        const QFont& font = ProsePen::fontOf(span.style, m_look);
        const double width = m_prose.widthOf(span.text, font);
        if (const double room = m_width - x - 2; width > room) {
            m_prose.write({x, top}, {span.style, QFontMetricsF(font).elidedText(span.text, elision, room)}, ground);
            return;
        }
        m_prose.write({x, top}, span, ground);
        x += width;
    }
}

void PanePainter::paintMatches(const QString& text, const QFont& font, double x, double top)
{
    paintSearchMatches(m_painter, text, m_searchText, font, QRectF(x, top + 1, 0, m_look.rowHeight - 2),
                       m_look.theme.match);
}

void paintSearchMatches(QPainter& painter, const QString& text, const QString& query, const QFont& font, QRectF area,
                        const QColor& color)
{
    for (const IndexRange match : matchesIn(text, query)) {
        const QFontMetricsF metrics(font);
        painter.fillRect(QRectF(area.left() + metrics.horizontalAdvance(text.first(match.begin)), area.top(),
                                metrics.horizontalAdvance(text.sliced(match.begin, match.size())), area.height()),
                         color);
    }
}

} // namespace asmheat
