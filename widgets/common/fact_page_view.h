#pragma once

#include "widgets/paint/fact_page_painter.h"

#include <QAbstractScrollArea>

namespace asmheat {

class ViewOptions;

/// Shows a `FactPage`. Tab goes from link to link, and Enter or a click follows one.
class FactPageView : public QAbstractScrollArea
{
    Q_OBJECT

public:
    explicit FactPageView(const ViewOptions& options, QWidget* parent = nullptr);

    const FactPage& page() const { return m_page; }
    /// In the coordinates of the whole page.
    const std::vector<PlacedLink>& links() const { return pageLayout().links; }
    void setPage(FactPage page);

Q_SIGNALS:
    void linkActivated(const asmheat::Link& link);

protected:
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool focusNextPrevChild(bool next) override;

private:
    double pageWidth() const;
    const FactPageLayout& pageLayout() const;
    void dropLayout();
    std::optional<int> focusedLink() const;
    std::optional<int> linkAt(QPointF point) const;
    void follow(int link);
    bool isOnTimeline(QPointF point) const;
    /// Of the timeline. Empty while nothing is dragged.
    QRectF draggedArea() const;

    const ViewOptions& m_options;
    FactPage m_page;
    Choices m_choices;
    mutable std::optional<FactPageLayout> m_layout;
    std::optional<int> m_focusedLink;
    /// From which x to which.
    std::optional<std::pair<double, double>> m_drag;
};

} // namespace asmheat
