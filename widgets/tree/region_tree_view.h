#pragma once

#include "core/model/place.h"

#include <QTreeView>

class QSortFilterProxyModel;

namespace asmheat {

class ViewOptions;
struct TreeNode;

/// Draws the tree's rows: names on the left, and scores, badges and heat bars lined up on the right.
class RegionTreeView : public QTreeView
{
    Q_OBJECT

public:
    RegionTreeView(QSortFilterProxyModel& filtered, const ViewOptions& options, QWidget* parent = nullptr);

    const TreeNode& nodeAt(const QModelIndex& index) const;

Q_SIGNALS:
    void rowDropped(const asmheat::Place& dragged, const asmheat::Place& target);

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dragLeaveEvent(QDragLeaveEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    QSortFilterProxyModel& m_filtered;
    const ViewOptions& m_options;
    QPersistentModelIndex m_dropTarget;
};

} // namespace asmheat
