#include "widgets/graph/graph_view.h"

#include "widgets/state/selection.h"
#include "widgets/state/view_options.h"

#include <QKeyEvent>
#include <QMouseEvent>
#include <QPainter>
#include <QWheelEvent>

#include <utility>

namespace asmheat {

GraphView::GraphView(Selection& selection, const ViewOptions& options, QWidget* parent)
    : QGraphicsView(parent)
    , m_selection(selection)
    , m_options(options)
{
    setAccessibleName(tr("Flow graph"));
    setFrameShape(QFrame::NoFrame);
    setScene(new QGraphicsScene(this));
    setDragMode(ScrollHandDrag);
    setTransformationAnchor(AnchorUnderMouse);
    setAcceptDrops(false); // A file dropped here is meant for the window.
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
    if (m_graph)
        m_painter.emplace(*m_graph, m_options.appearance());
    setSceneRect({{}, m_painter ? m_painter->size() : QSizeF(1, 1)});
    zoomTo(fittingScale() >= smallestReadable ? fittingScale() : 0.9);
    if (const auto node = currentNode())
        centerOn(m_painter->areaOf(m_graph->nodes[*node]).center());
    viewport()->update();
}

void GraphView::zoomTo(double zoom)
{
    zoom = std::clamp(zoom, std::min(0.25, fittingScale()), 4.0);
    setTransform(QTransform::fromScale(zoom, zoom));
}

QRectF GraphView::areaOfNode(int node) const
{
    return viewportTransform().mapRect(m_painter->areaOf(m_graph->nodes[node]));
}

void GraphView::drawBackground(QPainter* painter, const QRectF& exposed)
{
    painter->fillRect(exposed, m_options.appearance().theme.background);
    if (m_painter)
        m_painter->paint(*painter, exposed,
                         currentNode().transform([this](int node) { return m_graph->nodes[node].block; }));
}

void GraphView::wheelEvent(QWheelEvent* event)
{
    if (event->modifiers().testFlag(Qt::ControlModifier))
        zoomTo(zoom() * std::pow(1.0015, event->angleDelta().y()));
    else
        QGraphicsView::wheelEvent(event);
}

void GraphView::keyPressEvent(QKeyEvent* event)
{
    const auto node = currentNode();
    const int key = event->key();
    if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus)
        zoomTo(zoom() * (key == Qt::Key_Minus ? 0.8 : 1.25));
    else if (key == Qt::Key_F)
        fit();
    else if (m_graph && (key == Qt::Key_Down || key == Qt::Key_Up))
        pointAtNode(std::clamp(node.value_or(0) + (key == Qt::Key_Down ? 1 : -1), 0, countOf(m_graph->nodes) - 1));
    else if (node && (key == Qt::Key_Return || key == Qt::Key_Enter))
        m_selection.goToInstruction(m_selection.cursor().current);
    else
        QGraphicsView::keyPressEvent(event);
}

void GraphView::mousePressEvent(QMouseEvent* event)
{
    QGraphicsView::mousePressEvent(event);
    const auto node = indexWhere(m_graph ? countOf(m_graph->nodes) : 0,
                                 [&](int each) { return areaOfNode(each).contains(event->position()); });
    if (node && event->button() == Qt::LeftButton)
        pointAtNode(*node);
}

void GraphView::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (const auto node = currentNode(); node && areaOfNode(*node).contains(event->position()))
        m_selection.goToInstruction(m_selection.cursor().current);
}

double GraphView::fittingScale() const
{
    return std::min({1.0, (width() - 2) / sceneRect().width(), (height() - 2) / sceneRect().height()});
}

std::optional<int> GraphView::currentNode() const
{
    const Cursor& cursor = m_selection.cursor();
    if (!m_graph || cursor.listing != m_graph->listing)
        return std::nullopt;
    const int block = cursor.listing->code().graph.blockOfInstruction[cursor.current];
    return indexOf(m_graph->nodes, block, &GraphLayout::Node::block);
}

void GraphView::revealCurrent()
{
    if (const auto node = currentNode();
        node && !QRectF(viewport()->rect()).intersects(areaOfNode(*node).adjusted(8, 8, -8, -8)))
        centerOn(m_painter->areaOf(m_graph->nodes[*node]).center());
    viewport()->update();
}

void GraphView::pointAtNode(int node)
{
    const MachineCode& code = m_graph->listing->code();
    const IndexRange block = code.graph.blocks[m_graph->nodes[node].block].instructions;
    m_selection.pointAt(code.hottestBetween(code.addressOf(block.begin), code.addressOf(block.last())));
}

} // namespace asmheat
