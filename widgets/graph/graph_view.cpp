#include "widgets/graph/graph_view.h"

#include "core/rows/search.h"
#include "widgets/state/selection.h"
#include "widgets/state/view_options.h"

#include <QKeyEvent>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QWheelEvent>

#include <utility>

namespace asmheat {

GraphView::GraphView(Selection& selection, const ViewOptions& options, QWidget* parent)
    : QAbstractScrollArea(parent)
    , m_selection(selection)
    , m_options(options)
{
    setAccessibleName(tr("Flow graph"));
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    connect(&selection, &Selection::cursorChanged, this, &GraphView::revealCurrent);
    connect(&options, &ViewOptions::appearanceChanged, this,
            [this] { setGraph(std::exchange(m_graph, std::nullopt)); });
}

void GraphView::setGraph(std::optional<GraphLayout> graph)
{
    // Smaller text than this cannot be read, so a large graph opens on its hot block and not whole.
    constexpr double smallestReadable = 0.75;
    m_painter.reset();
    m_graph = std::move(graph);
    if (m_graph) {
        m_painter.emplace(*m_graph, m_options.appearance());
        m_scale = fittingScale() >= smallestReadable ? fittingScale() : 0.9;
    }
    updateScrollBars();
    if (const auto node = currentNode())
        scrollBy(areaOfNode(*node).center() - viewport()->rect().center());
}

void GraphView::fit()
{
    if (m_painter)
        zoomAt({}, fittingScale());
}

QRectF GraphView::areaOfNode(int node) const
{
    return toViewport().mapRect(m_painter->areaOf(m_graph->nodes[node]));
}

void GraphView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), m_options.appearance().theme.background);
    painter.fillRect(0, 0, viewport()->width(), 1, m_options.appearance().theme.rule);
    if (!m_painter)
        return;
    painter.setTransform(toViewport());
    m_painter->paint(painter, toViewport().inverted().mapRect(QRectF(viewport()->rect())),
                     currentNode().transform([this](int node) { return m_graph->nodes[node].block; }));
}

void GraphView::resizeEvent(QResizeEvent* /*event*/)
{
    updateScrollBars();
}

void GraphView::wheelEvent(QWheelEvent* event)
{
    if (event->modifiers().testFlag(Qt::ControlModifier))
        zoomAt(event->position(), m_scale * std::pow(1.0015, event->angleDelta().y()));
    else
        QAbstractScrollArea::wheelEvent(event);
}

void GraphView::keyPressEvent(QKeyEvent* event)
{
    const auto node = currentNode();
    const int key = event->key();
    if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus)
        zoomBy(key == Qt::Key_Minus ? 0.8 : 1.25);
    else if (key == Qt::Key_F)
        fit();
    else if (m_graph && (key == Qt::Key_Down || key == Qt::Key_Up))
        pointAtNode(std::clamp(node.value_or(0) + (key == Qt::Key_Down ? 1 : -1), 0, countOf(m_graph->nodes) - 1));
    else if (node && (key == Qt::Key_Return || key == Qt::Key_Enter))
        m_selection.goToInstruction(m_selection.cursor().current);
    else
        QAbstractScrollArea::keyPressEvent(event);
}

void GraphView::mousePressEvent(QMouseEvent* event)
{
    m_dragPoint = event->position();
    const auto node = findAround(m_graph ? countOf(m_graph->nodes) : 0, 0, Direction::Forward,
                                 [&](int each) { return areaOfNode(each).contains(m_dragPoint); });
    if (node && event->button() == Qt::LeftButton)
        pointAtNode(*node);
}

void GraphView::mouseMoveEvent(QMouseEvent* event)
{
    if (event->buttons().testAnyFlags(Qt::LeftButton | Qt::MiddleButton))
        scrollBy(std::exchange(m_dragPoint, event->position()) - event->position());
}

void GraphView::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (const auto node = currentNode(); node && areaOfNode(*node).contains(event->position()))
        m_selection.goToInstruction(m_selection.cursor().current);
}

QTransform GraphView::toViewport() const
{
    const QSizeF spare = (QSizeF(viewport()->size()) - m_painter->size() * m_scale).expandedTo({0, 0}) / 2;
    return {m_scale,
            0,
            0,
            m_scale,
            std::round(spare.width()) - horizontalScrollBar()->value(),
            std::round(spare.height()) - verticalScrollBar()->value()};
}

double GraphView::fittingScale() const
{
    return std::min({1.0, (width() - 2) / m_painter->size().width(), (height() - 2) / m_painter->size().height()});
}

void GraphView::zoomAt(QPointF point, double scale)
{
    if (!m_painter)
        return;
    const QPointF fixedPoint = toViewport().inverted().map(point);
    m_scale = std::clamp(scale, std::min(0.25, fittingScale()), 4.0);
    updateScrollBars();
    scrollBy(toViewport().map(fixedPoint) - point);
}

void GraphView::scrollBy(QPointF distance)
{
    horizontalScrollBar()->setValue(horizontalScrollBar()->value() + qRound(distance.x()));
    verticalScrollBar()->setValue(verticalScrollBar()->value() + qRound(distance.y()));
}

void GraphView::updateScrollBars()
{
    const QSize size = m_painter ? (m_painter->size() * m_scale).toSize() : QSize();
    for (const auto& [bar, whole, shown] : {std::tuple(horizontalScrollBar(), size.width(), viewport()->width()),
                                            std::tuple(verticalScrollBar(), size.height(), viewport()->height())}) {
        bar->setRange(0, whole - shown);
        bar->setPageStep(shown);
        bar->setSingleStep(m_options.appearance().rowHeight);
    }
    viewport()->update();
}

std::optional<int> GraphView::currentNode() const
{
    const Cursor& cursor = m_selection.cursor();
    if (!m_graph || cursor.listing != m_graph->listing)
        return std::nullopt;
    const int block = cursor.listing->code().graph.blockOfInstruction[cursor.current];
    return findAround(countOf(m_graph->nodes), 0, Direction::Forward,
                      [&](int node) { return m_graph->nodes[node].block == block; });
}

void GraphView::revealCurrent()
{
    if (const auto node = currentNode();
        node && !QRectF(viewport()->rect()).intersects(areaOfNode(*node).adjusted(8, 8, -8, -8)))
        scrollBy(areaOfNode(*node).center() - viewport()->rect().center());
    viewport()->update();
}

void GraphView::pointAtNode(int node)
{
    const MachineCode& code = m_graph->listing->code();
    const IndexRange block = code.graph.blocks[m_graph->nodes[node].block].instructions;
    m_selection.pointAt(code.hottestBetween(code.addressOf(block.begin), code.addressOf(block.last())));
}

} // namespace asmheat
