#include "app/window/workspace.h"

#include "widgets/assembly/assembly_page.h"
#include "widgets/log/log_page.h"
#include "widgets/rows/row_view.h"
#include "widgets/tree/region_tree.h"

#include <QTabWidget>

namespace asmheat {

Workspace::Workspace(Selection& selection, ViewOptions& options, QWidget* parent)
    : QSplitter(parent)
    , m_tree(new RegionTree(selection, options))
    , m_tabs(new QTabWidget)
    , m_assembly(new AssemblyPage(selection, options))
    , m_log(new LogPage(selection, options))
{
    m_tabs->setDocumentMode(true);
    m_tabs->setAccessibleName(tr("Views"));
    m_tabs->addTab(m_assembly, tr("Assembly"));
    m_tabs->addTab(m_log, tr("Log"));
    addWidget(m_tree);
    addWidget(m_tabs);
    setHandleWidth(1);
    setChildrenCollapsible(false);
    setStretchFactor(1, 1);
    setSizes({fontMetrics().horizontalAdvance(u'0') * 39, 1});
    connect(m_tabs, &QTabWidget::currentChanged, this, &Workspace::pageChanged);
}

RowView* Workspace::currentView() const
{
    return m_tabs->currentWidget()->findChild<RowView*>();
}

void Workspace::showPage(QWidget& page)
{
    m_tabs->setCurrentWidget(&page);
    page.setFocus();
}

} // namespace asmheat
