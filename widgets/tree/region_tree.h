#pragma once

#include "widgets/state/selection.h"

#include <QWidget>

class QLineEdit;
class QSortFilterProxyModel;

namespace asmheat {

class RegionTreeModel;
class RegionTreeView;
class ViewOptions;

/// The tree of open logs with its filter box, kept in step with the selection.
class RegionTree : public QWidget
{
    Q_OBJECT

public:
    RegionTree(Selection& selection, const ViewOptions& options, QWidget* parent = nullptr);

    void addLog(const LogPtr& log);
    /// `reloaded` is null for a log that was closed.
    void replaceLog(const LogPtr& old, const LogPtr& reloaded);

    void focusFilter();

private:
    void expandTopLevels(const LogPtr& log);
    void applyFilter(const QString& text);
    void compareTwoRows();
    void goToRow(const QModelIndex& index);
    void followSelection();

    Selection& m_selection;
    RegionTreeModel* m_model;
    QSortFilterProxyModel* m_filtered;
    QLineEdit* m_filter;
    RegionTreeView* m_view;
    /// The current row is moving for another reason than the user's choice.
    bool m_isAdjusting = false;
};

} // namespace asmheat
