#pragma once

#include "widgets/common/search_field.h"
#include "widgets/state/selection.h"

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

    void focusFilter() { m_filter->start(); }

private:
    void expandTopLevels(const LogPtr& log);
    void applyFilter(const QString& text);
    void compareTwoRows();
    void goToRow(const QModelIndex& index);
    void followSelection();

    Selection& m_selection;
    RegionTreeModel* m_model;
    QSortFilterProxyModel* m_filtered;
    SearchField* m_filter;
    RegionTreeView* m_view;
    /// The current row is moving for another reason than the user's choice.
    bool m_isAdjusting = false;
};

} // namespace asmheat
