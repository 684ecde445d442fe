#pragma once

#include <QPixmap>
#include <QWidget>

namespace asmheat {

class RowView;
class ViewOptions;

/// A map of a whole `RowView` beside its scroll bar. A click or drag scrolls there.
class ScrollStrip : public QWidget
{
    Q_OBJECT

public:
    struct Mark
    {
        int row;
        /// Where marks share a pixel, the heaviest shows.
        double weight;
        QColor color;
    };

    static constexpr int thickness = 12;

    ScrollStrip(RowView& view, const ViewOptions& options);

    /// In the order of their rows. `top` is where the rows begin, below any header.
    void setMarks(std::vector<Mark> marks, int top);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    double pixelsPerRow() const;
    /// At most one per pixel, lightest first.
    std::vector<Mark> visibleMarks() const;
    void drawMap();

    RowView& m_view;
    const ViewOptions& m_options;
    int m_top = 0;
    std::vector<Mark> m_marks;
    /// The marks as pixels, so that scrolling costs the same for any number of rows.
    QPixmap m_map;
};

} // namespace asmheat
