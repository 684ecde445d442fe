#pragma once

#include "widgets/paint/graph_painter.h"

#include <QGraphicsView>

namespace asmheat {

class Selection;
class ViewOptions;

/// A flow graph to zoom and pan. A click on a block points the selection at it.
class GraphView : public QGraphicsView
{
    Q_OBJECT

public:
    GraphView(Selection& selection, const ViewOptions& options, QWidget* parent = nullptr);

    const std::optional<GraphLayout>& graph() const { return m_graph; }
    void setGraph(std::optional<GraphLayout> graph);
    double zoom() const { return transform().m11(); }
    void zoomTo(double zoom);
    void fit() { zoomTo(fittingScale()); }
    /// In the viewport.
    QRectF areaOfNode(int node) const;

protected:
    void drawBackground(QPainter* painter, const QRectF& exposed) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    double fittingScale() const;
    std::optional<int> currentNode() const;
    void revealCurrent();
    void pointAtNode(int node);

    Selection& m_selection;
    const ViewOptions& m_options;
    std::optional<GraphLayout> m_graph;
    std::optional<GraphPainter> m_painter;
};

} // namespace asmheat
