#pragma once

#include "core/pages/flames.h"

#include <QAbstractScrollArea>

namespace asmheat {

class Selection;
class ViewOptions;

/// The flame graph of the cursor's fork. Choosing a frame goes to its code, and dims the other instructions there.
class FlameView : public QAbstractScrollArea
{
    Q_OBJECT

public:
    FlameView(Selection& selection, const ViewOptions& options, QWidget* parent = nullptr);

    /// In the viewport. Null for a method that has no box.
    QRect areaOf(const QString& title) const;
    QSize sizeHint() const override;

protected:
    bool viewportEvent(QEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void followCursor();
    void updateScrollBar();
    QRectF areaOfBox(int box) const;
    std::optional<int> boxAt(QPointF point) const;
    void choose(std::optional<int> box);

    Selection& m_selection;
    const ViewOptions& m_options;
    ListingPtr m_listing;
    Flames m_flames;
    /// Chosen by the user. Otherwise the frame of the current instruction is outlined.
    std::optional<int> m_chosen;
};

} // namespace asmheat
