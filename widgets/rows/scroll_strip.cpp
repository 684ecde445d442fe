#include "widgets/rows/scroll_strip.h"

#include "widgets/rows/row_view.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>

namespace asmheat {

ScrollStrip::ScrollStrip(RowView& view, const ViewOptions& options)
    : QWidget(&view)
    , m_view(view)
    , m_options(options)
{
    setAccessibleName(tr("Map of the rows"));
    connect(view.verticalScrollBar(), &QScrollBar::valueChanged, this, qOverload<>(&QWidget::update));
}

void ScrollStrip::setMarks(std::vector<Mark> marks, int top)
{
    m_top = top;
    m_marks = std::move(marks);
    m_map = {};
    update();
}

void ScrollStrip::paintEvent(QPaintEvent* /*event*/)
{
    if (m_map.size() != size() * devicePixelRatio())
        drawMap();
    QPainter painter(this);
    painter.drawPixmap(0, 0, m_map);

    const IndexRange visible = m_view.visibleRows();
    if (visible.size() < m_view.rowCount()) {
        const double scale = pixelsPerRow();
        painter.translate(0, m_top);
        painter.setPen(m_options.appearance().theme.arrow);
        painter.drawRect(
            QRectF(0.5, visible.begin * scale + 0.5, width() - 1, std::max(2.0, visible.size() * scale - 1)));
    }
}

void ScrollStrip::mousePressEvent(QMouseEvent* event)
{
    mouseMoveEvent(event);
}

void ScrollStrip::mouseMoveEvent(QMouseEvent* event)
{
    if (event->buttons().testFlag(Qt::LeftButton))
        m_view.scrollToCentre(qFloor((event->position().y() - m_top) / pixelsPerRow()));
}

double ScrollStrip::pixelsPerRow() const
{
    // Where all rows fit, each mark lies beside its row.
    return std::min<double>(m_options.appearance().rowHeight,
                            std::max(1.0, 1.0 * (height() - m_top)) / std::max(1, m_view.rowCount()));
}

std::vector<ScrollStrip::Mark> ScrollStrip::visibleMarks() const
{
    const double scale = pixelsPerRow();
    std::vector<Mark> visible;
    for (const Mark& mark : m_marks) {
        if (visible.empty() || qFloor(visible.back().row * scale) != qFloor(mark.row * scale))
            visible.push_back(mark);
        else if (mark.weight > visible.back().weight)
            visible.back() = mark;
    }
    std::ranges::stable_sort(visible, {}, &Mark::weight);
    return visible;
}

void ScrollStrip::drawMap()
{
    const CodeTheme& theme = m_options.appearance().theme;
    const double scale = pixelsPerRow();
    m_map = QPixmap(size() * devicePixelRatio());
    m_map.setDevicePixelRatio(devicePixelRatio());
    m_map.fill(theme.background);
    QPainter painter(&m_map);
    painter.fillRect(0, 0, 1, height(), theme.rule);
    painter.translate(0, m_top);
    for (const Mark& mark : visibleMarks())
        painter.fillRect(QRectF(1, mark.row * scale, width() - 1, std::max(scale, 3.0)), mark.color);
}

} // namespace asmheat
