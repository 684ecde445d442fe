#include "widgets/rows/row_view.h"

#include "widgets/common/plain_label.h"

#include <QPainter>
#include <QScrollBar>
#include <QToolTip>
#include <QtEvents>

#include <utility>

namespace asmheat {

RowView::RowView(ViewOptions& options, QWidget* parent)
    : QAbstractScrollArea(parent)
    , m_options(options)
{
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    viewport()->setMouseTracking(true);
    connect(&options, &ViewOptions::appearanceChanged, this, [this] {
        updateScrollBars();
        reveal(m_current, Reveal::Nearest);
        viewport()->update();
    });
    connect(this, &RowView::searched, this, [this](Match match) {
        if (match == Match::None) {
            scrollBackFromMatch();
            return;
        }
        horizontalScrollBar()->setValue(qCeil(endOfMatch(m_current) + appearance().widthOf(3)) - viewport()->width());
        m_isScrolledToMatch = true;
    });
    connect(horizontalScrollBar(), &QScrollBar::actionTriggered, this, [this] { m_isScrolledToMatch = false; });
}

IndexRange RowView::selectedRows() const
{
    return {std::min(m_anchor, m_current), std::min(std::max(m_anchor, m_current) + 1, rowCount())};
}

IndexRange RowView::visibleRows() const
{
    const int first = verticalScrollBar()->value();
    return {first, std::min(first + pageRows() + 1, rowCount())};
}

QRect RowView::rowRect(int row) const
{
    const int height = appearance().rowHeight;
    return {0, headerHeight() + (row - verticalScrollBar()->value()) * height, viewport()->width(), height};
}

void RowView::select(int anchor, int current, Reveal how)
{
    if (rowCount() == 0)
        return;
    m_anchor = std::clamp(anchor, 0, rowCount() - 1);
    m_current = std::clamp(current, 0, rowCount() - 1);
    reveal(m_current, how);
    if (how == Reveal::Centred)
        scrollBackFromMatch();
    viewport()->update();
    Q_EMIT selectionChanged();
}

void RowView::selectAll()
{
    const int top = verticalScrollBar()->value();
    select(0, rowCount() - 1);
    verticalScrollBar()->setValue(top);
}

void RowView::scrollToCentre(int row)
{
    verticalScrollBar()->setValue(row - pageRows() / 2);
}

void RowView::setSearchText(const QString& text)
{
    m_searchText = text;
    updateScrollBars();
    viewport()->update();
}

double RowView::endOfMatchIn(const QString& line, double left) const
{
    const QString head = upToMatch(line, m_searchText);
    return head.isEmpty() ? 0 : left + QFontMetricsF(appearance().codeFont).horizontalAdvance(head);
}

double RowView::paintedWidth() const
{
    return viewport()->width() + horizontalScrollBar()->value();
}

QPointF RowView::toContent(QPointF viewportPoint) const
{
    return viewportPoint + QPointF(viewportPoint.x() < pinnedWidth() ? 0 : horizontalScrollBar()->value(), 0);
}

std::optional<int> RowView::rowAt(QPointF viewportPoint) const
{
    const int row = unboundedRowAt(viewportPoint.y());
    return viewportPoint.y() >= headerHeight() && row < rowCount() ? std::optional(row) : std::nullopt;
}

void RowView::resetRows(int row, int offset)
{
    m_anchor = m_current = std::max(0, std::min(row, rowCount() - 1));
    updateScrollBars();
    verticalScrollBar()->setValue(row - offset);
    viewport()->update();
}

int RowView::offsetOfCurrentRow() const
{
    return m_current - verticalScrollBar()->value();
}

void RowView::updateScrollBars()
{
    verticalScrollBar()->setRange(0, std::max(0, rowCount() - pageRows()));
    verticalScrollBar()->setPageStep(pageRows());
    horizontalScrollBar()->setRange(0, std::max(0, qCeil(contentWidth()) - viewport()->width()));
    horizontalScrollBar()->setPageStep(viewport()->width());
    horizontalScrollBar()->setSingleStep(qRound(appearance().widthOf(4)));
}

void RowView::findAmong(int count, int start, Direction direction, const std::function<Match(int)>& matchAt,
                        const std::function<void(int)>& goTo)
{
    // No more than can be tried between two keys.
    constexpr int mostCounted = 20'000;
    const auto found = findAround(count, start, direction, [&](int index) { return matchAt(index) != Match::None; });
    const Match match = found ? matchAt(*found) : Match::None;
    if (found) {
        goTo(*found);
        MatchCount matches{.isPartial = count > mostCounted};
        for (int index = 0; index < std::min(count, mostCounted); ++index) {
            matches.total += matchAt(index) != Match::None ? 1 : 0;
            matches.current = index == found ? matches.total : matches.current;
        }
        Q_EMIT matchesCounted(matches);
    }
    Q_EMIT searched(match);
}

bool RowView::viewportEvent(QEvent* event)
{
    if (event->type() == QEvent::MouseMove)
        hover(static_cast<QMouseEvent*>(event)->position());
    else if (event->type() == QEvent::Leave)
        hover(std::nullopt);
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const auto row = rowAt(help->pos());
    const QString text = toolTipAt(help->pos());
    QToolTip::showText(help->globalPos(), text.isEmpty() ? text : plainToolTip(text), viewport(),
                       row ? rowRect(*row) : QRect());
    return true;
}

void RowView::paintEvent(QPaintEvent* /*event*/)
{
    m_isCentringPending = false;
    QPainter painter(viewport());
    paintContent(painter, viewport()->rect(), horizontalScrollBar()->value());
    if (horizontalScrollBar()->value() > 0 && pinnedWidth() > 0)
        paintContent(painter, QRectF(0, 0, pinnedWidth(), viewport()->height()), 0);
    if (hasFocus() && visibleRows().contains(m_current)) {
        painter.setPen(QPen(appearance().theme.accent, 1));
        painter.setBrush(Qt::NoBrush);
        painter.setOpacity(0.55);
        painter.drawRect(QRectF(rowRect(m_current)).adjusted(0.5, 0.5, -0.5, -0.5));
    }
}

void RowView::resizeEvent(QResizeEvent* /*event*/)
{
    const bool wasInSight = IndexRange{0, verticalScrollBar()->pageStep()}.contains(offsetOfCurrentRow());
    updateScrollBars();
    if (m_isCentringPending || (wasInSight && offsetOfCurrentRow() >= pageRows()))
        scrollToCentre(m_current);
}

void RowView::focusInEvent(QFocusEvent* /*event*/)
{
    viewport()->update();
}

void RowView::focusOutEvent(QFocusEvent* /*event*/)
{
    viewport()->update();
}

void RowView::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        if (rowCount() > 0)
            activate(m_current);
    } else if (const auto row = rowForKey(event->key())) {
        select(event->modifiers().testFlag(Qt::ShiftModifier) ? m_anchor : *row, *row);
        if (event->key() == Qt::Key_Home)
            horizontalScrollBar()->setValue(0);
    } else if (event->modifiers().testFlag(Qt::AltModifier)) {
        event->ignore(); // Back and forward, with nowhere to go, must not scroll.
    } else {
        QAbstractScrollArea::keyPressEvent(event);
    }
}

void RowView::mousePressEvent(QMouseEvent* event)
{
    const auto row = rowAt(event->position());
    if (!row)
        return;
    if (event->button() == Qt::LeftButton)
        select(event->modifiers().testFlag(Qt::ShiftModifier) ? m_anchor : *row, *row);
    else if (event->button() == Qt::RightButton && !selectedRows().contains(*row))
        setCurrentRow(*row);
    else
        event->ignore();
}

void RowView::mouseMoveEvent(QMouseEvent* event)
{
    if (event->buttons().testFlag(Qt::LeftButton))
        select(m_anchor, unboundedRowAt(event->position().y()));
}

void RowView::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton && rowAt(event->position()) == m_current)
        activate(m_current);
    else
        mousePressEvent(event);
}

void RowView::wheelEvent(QWheelEvent* event)
{
    if (!event->modifiers().testFlag(Qt::ControlModifier)) {
        QAbstractScrollArea::wheelEvent(event);
        return;
    }
    m_zoomWheel += event->angleDelta().y();
    m_options.zoomBy(m_zoomWheel / QWheelEvent::DefaultDeltasPerStep);
    m_zoomWheel %= QWheelEvent::DefaultDeltasPerStep;
}

void RowView::paintContent(QPainter& painter, QRectF area, int scroll)
{
    const int bottom = rowCount() == 0 ? 0 : rowRect(visibleRows().end).top();
    painter.fillRect(QRectF(area.left(), bottom, area.width(), std::max(0.0, area.bottom() - bottom)),
                     appearance().theme.background);
    if (rowCount() == 0)
        return;
    painter.save();
    painter.setClipRect(area);
    painter.translate(-scroll, 0);
    paintHeader(painter);
    painter.translate(0, headerHeight());
    paintRows(painter, visibleRows());
    painter.restore();
}

int RowView::pageRows() const
{
    return std::max(1, (viewport()->height() - headerHeight()) / appearance().rowHeight);
}

int RowView::unboundedRowAt(double y) const
{
    return verticalScrollBar()->value() + qFloor((y - headerHeight()) / appearance().rowHeight);
}

std::optional<int> RowView::rowForKey(int key) const
{
    switch (key) {
    case Qt::Key_Up: return m_current - 1;
    case Qt::Key_Down: return m_current + 1;
    case Qt::Key_PageUp: return m_current - pageRows();
    case Qt::Key_PageDown: return m_current + pageRows();
    case Qt::Key_Home: return 0;
    case Qt::Key_End: return rowCount() - 1;
    default: return std::nullopt;
    }
}

void RowView::scrollBackFromMatch()
{
    if (std::exchange(m_isScrolledToMatch, false))
        horizontalScrollBar()->setValue(0);
}

void RowView::reveal(int row, Reveal how)
{
    const int top = verticalScrollBar()->value();
    if (how == Reveal::Nearest) {
        verticalScrollBar()->setValue(std::clamp(top, row - pageRows() + 1, row));
        return;
    }
    // What is comfortably in sight already stays where it is, so that the eye need not find it again.
    const int margin = pageRows() / 6;
    if (row < top + margin || row >= top + pageRows() - margin || !isVisible())
        scrollToCentre(row);
    m_isCentringPending = true;
}

} // namespace asmheat
