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
    thinOutMarks();
    update();
}

void ScrollStrip::paintEvent(QPaintEvent* /*event*/)
{
    const CodeTheme& theme = m_options.look().theme;
    const double scale = pixelsPerRow();
    QPainter painter(this);
    painter.fillRect(rect(), theme.background);
    painter.fillRect(0, 0, 1, height(), theme.rule);
    painter.translate(0, m_top);
    for (const Mark& mark : m_shown)
        painter.fillRect(QRectF(1, mark.row * scale, width() - 1, std::max(scale, 3.0)), mark.color);

    const IndexRange visible = m_view.visibleRows();
    if (visible.size() < m_view.rowCount()) {
        painter.setPen(theme.arrow);
        painter.drawRect(
            QRectF(0.5, visible.begin * scale + 0.5, width() - 1, std::max(2.0, visible.size() * scale - 1)));
    }
}

void ScrollStrip::resizeEvent(QResizeEvent* /*event*/)
{
    thinOutMarks();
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
    return std::min<double>(m_options.look().rowHeight,
                            std::max(1.0, 1.0 * (height() - m_top)) / std::max(1, m_view.rowCount()));
}

void ScrollStrip::thinOutMarks()
{
    const double scale = pixelsPerRow();
    m_shown.clear();
    for (const Mark& mark : m_marks) {
        if (m_shown.empty() || qFloor(m_shown.back().row * scale) != qFloor(mark.row * scale))
            m_shown.push_back(mark);
        else if (mark.weight > m_shown.back().weight)
            m_shown.back() = mark;
    }
    std::ranges::stable_sort(m_shown, {}, &Mark::weight);
}

} // namespace asmheat
