#pragma once

#include <QSplitter>

class QTabWidget;

namespace asmheat {

class AssemblyPage;
class LogPage;
class RegionTree;
class RowView;
class Selection;
class ViewOptions;

/// The window's middle while logs are open: the tree, and the tabs beside it.
class Workspace : public QSplitter
{
    Q_OBJECT

public:
    Workspace(Selection& selection, ViewOptions& options, QWidget* parent = nullptr);

    RegionTree& tree() const { return *m_tree; }
    AssemblyPage& assemblyPage() const { return *m_assembly; }
    LogPage& logPage() const { return *m_log; }

    /// The rows of the tab in front, if it has any.
    RowView* currentView() const;
    void showPage(QWidget& page);

Q_SIGNALS:
    void pageChanged();

private:
    RegionTree* m_tree;
    QTabWidget* m_tabs;
    AssemblyPage* m_assembly;
    LogPage* m_log;
};

} // namespace asmheat
