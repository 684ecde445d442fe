#pragma once

#include "widgets/paint/graph_painter.h"

#include <QAbstractScrollArea>

namespace asmheat {

class Selection;
class ViewOptions;

/// A flow graph to zoom and pan. A click on a block points the selection at it.
class GraphView : public QAbstractScrollArea
{
    Q_OBJECT

public:
    GraphView(Selection& selection, const ViewOptions& options, QWidget* parent = nullptr);

    const std::optional<GraphLayout>& graph() const { return m_graph; }
    void setGraph(std::optional<GraphLayout> graph);
    double scale() const { return m_scale; }
    void zoomBy(double factor) { zoomAt(viewport()->rect().center(), m_scale * factor); }
    void fit();
    /// In the viewport.
    QRectF areaOfNode(int node) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    QTransform toViewport() const;
    double fittingScale() const;
    void zoomAt(QPointF point, double scale);
    void scrollBy(QPointF distance);
    void updateScrollBars();
    std::optional<int> currentNode() const;
    void revealCurrent();
    void pointAtNode(int node);

    Selection& m_selection;
    const ViewOptions& m_options;
    std::optional<GraphLayout> m_graph;
    std::optional<GraphPainter> m_painter;
    double m_scale = 1;
    QPointF m_dragPoint;
};

} // namespace asmheat
