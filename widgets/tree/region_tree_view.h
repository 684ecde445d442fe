#pragma once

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

protected:
    void drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    QSortFilterProxyModel& m_filtered;
    const ViewOptions& m_options;
};

} // namespace asmheat
