#include "widgets/common/fact_page_view.h"

#include "core/output/fact_page_text.h"
#include "widgets/common/plain_label.h"
#include "widgets/state/view_options.h"

#include <QApplication>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>
#include <QtEvents>

namespace asmheat {

FactPageView::FactPageView(const ViewOptions& options, QWidget* parent)
    : QAbstractScrollArea(parent)
    , m_options(options)
{
    setAccessibleName(tr("Overview of the benchmark"));
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    viewport()->setMouseTracking(true);
    connect(&options, &ViewOptions::appearanceChanged, this, &FactPageView::dropLayout);
}

void FactPageView::setPage(FactPage page)
{
    if (page.title != m_page.title)
        verticalScrollBar()->setValue(0);
    m_page = std::move(page);
    m_choices.clear();
    m_drag.reset();
    m_focusedLink.reset();
    setAccessibleDescription(pageAsText(m_page));
    dropLayout();
}

void FactPageView::paintEvent(QPaintEvent* /*event*/)
{
    const FactPageLayout& placed = pageLayout();
    const Appearance& appearance = m_options.appearance();
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), appearance.theme.background);
    painter.fillRect(0, 0, viewport()->width(), 1, appearance.theme.rule);
    painter.translate(0, -verticalScrollBar()->value());
    paintPage(painter, m_page, appearance, QRectF(0, verticalScrollBar()->value(), pageWidth(), viewport()->height()),
              Medium::Screen, m_choices);
    QColor dragged = appearance.theme.text;
    dragged.setAlphaF(0.25F);
    painter.fillRect(draggedArea(), dragged);
    if (const auto focused = focusedLink(); focused && hasFocus()) {
        painter.setPen(appearance.theme.accent);
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(placed.links[*focused].area.toRect());
    }
}

bool FactPageView::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const QPoint point = help->pos() + QPoint(0, verticalScrollBar()->value());
    const auto found =
        std::ranges::find_if(pageLayout().toolTips, [point](const auto& each) { return each.first.contains(point); });
    QToolTip::showText(help->globalPos(),
                       found == pageLayout().toolTips.end() ? QString() : plainToolTip(found->second), viewport());
    return true;
}

void FactPageView::resizeEvent(QResizeEvent* /*event*/)
{
    dropLayout();
}

void FactPageView::mouseMoveEvent(QMouseEvent* event)
{
    if (m_drag) {
        m_drag->second = event->position().x();
        viewport()->update();
    } else if (isOnTimeline(event->position())) {
        viewport()->setCursor(Qt::IBeamCursor);
    } else {
        viewport()->setCursor(linkAt(event->position()) ? Qt::PointingHandCursor : Qt::ArrowCursor);
    }
}

void FactPageView::mousePressEvent(QMouseEvent* event)
{
    if (const auto link = linkAt(event->position()); link && event->button() == Qt::LeftButton)
        follow(*link);
    else if (isOnTimeline(event->position()) && event->button() == Qt::LeftButton)
        m_drag = {event->position().x(), event->position().x()};
    else
        event->ignore();
}

void FactPageView::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    const QRectF dragged = draggedArea();
    m_drag.reset();
    viewport()->update();
    if (dragged.width() < QApplication::startDragDistance() / 2.0)
        return;
    const auto [field, timeline] = pageLayout().timeline;
    const auto timeAt = [&](double x) {
        return x > field.left() && x < field.right()
                   ? std::optional(timeline->seconds * (x - field.left()) / field.width())
                   : std::nullopt;
    };
    Slice slice = timeline->slice;
    slice.from = timeAt(dragged.left());
    slice.to = timeAt(dragged.right());
    Q_EMIT linkActivated({.place = timeline->place, .slice = slice});
}

bool FactPageView::isOnTimeline(QPointF point) const
{
    return pageLayout().timeline.first.contains(point + QPointF(0, verticalScrollBar()->value()));
}

QRectF FactPageView::draggedArea() const
{
    const QRectF field = pageLayout().timeline.first;
    return m_drag ? QRectF(QPointF(m_drag->first, field.top()), QPointF(m_drag->second, field.bottom())).normalized() &
                        field
                  : QRectF();
}

void FactPageView::keyPressEvent(QKeyEvent* event)
{
    if (const auto focused = focusedLink();
        focused && (event->key() == Qt::Key_Space || event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter))
        follow(*focused);
    else if (event->key() == Qt::Key_Home || event->key() == Qt::Key_End)
        verticalScrollBar()->triggerAction(event->key() == Qt::Key_Home ? QScrollBar::SliderToMinimum
                                                                        : QScrollBar::SliderToMaximum);
    else
        QAbstractScrollArea::keyPressEvent(event);
}

bool FactPageView::focusNextPrevChild(bool next)
{
    const int link = focusedLink().value_or(-1) + (next ? 1 : -1);
    viewport()->update();
    if (link < 0 || link >= countOf(pageLayout().links)) {
        m_focusedLink.reset();
        return QAbstractScrollArea::focusNextPrevChild(next);
    }
    m_focusedLink = link;
    const QRect area = pageLayout().links[link].area.toRect();
    verticalScrollBar()->setValue(
        std::min(std::max(verticalScrollBar()->value(), area.bottom() + 20 - viewport()->height()), area.top() - 20));
    return true;
}

double FactPageView::pageWidth() const
{
    return std::min<double>(viewport()->width(), m_options.appearance().widthOf(170));
}

/// A window that opens resizes the view several times before its first frame.
const FactPageLayout& FactPageView::pageLayout() const
{
    if (!m_layout) {
        m_layout = measurePage(m_page, m_options.appearance(), pageWidth(), Medium::Screen, m_choices);
        verticalScrollBar()->setRange(0, qCeil(m_layout->height) - viewport()->height());
        verticalScrollBar()->setPageStep(viewport()->height());
        verticalScrollBar()->setSingleStep(m_options.appearance().rowHeight);
    }
    return *m_layout;
}

void FactPageView::dropLayout()
{

    m_layout.reset();
    viewport()->update();
}

/// A narrower page has fewer links.
std::optional<int> FactPageView::focusedLink() const
{
    return m_focusedLink < countOf(pageLayout().links) ? m_focusedLink : std::nullopt;
}

std::optional<int> FactPageView::linkAt(QPointF point) const
{
    point.ry() += verticalScrollBar()->value();
    return indexWhere(pageLayout().links, [point](const PlacedLink& link) { return link.area.contains(point); });
}

void FactPageView::follow(int link)
{
    if (const void* fold = pageLayout().links[link].fold) {
        m_choices[fold] = pageLayout().links[link].choice;
        dropLayout();
        m_focusedLink = m_focusedLink ? std::optional(link) : std::nullopt;
        return;
    }
    const Link followed = pageLayout().links[link].link; // Following it may replace the document.
    Q_EMIT linkActivated(followed);
}

} // namespace asmheat
