#include "widgets/tree/region_tree.h"

#include "widgets/tree/region_tree_model.h"
#include "widgets/tree/region_tree_view.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QSortFilterProxyModel>

namespace asmheat {

RegionTree::RegionTree(Selection& selection, const ViewOptions& options, QWidget* parent)
    : QWidget(parent)
    , m_selection(selection)
    , m_model(new RegionTreeModel(this))
    , m_filtered(new QSortFilterProxyModel(this))
    , m_filter(new QLineEdit)
    , m_view(new RegionTreeView(*m_filtered, options))
{
    m_filtered->setSourceModel(m_model);
    m_filtered->setFilterRole(RegionTreeModel::FilterRole);
    m_filtered->setFilterCaseSensitivity(Qt::CaseInsensitive);
    m_filtered->setRecursiveFilteringEnabled(true);
    m_filtered->setAutoAcceptChildRows(true);
    m_filter->setPlaceholderText(tr("Filter regions"));
    m_filter->setAccessibleName(m_filter->placeholderText());
    m_filter->setClearButtonEnabled(true);
    m_filter->setAcceptDrops(false); // A file dropped here is meant for the window.
    m_filter->setTextMargins(4, 0, 0, 0);

    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    auto* filterLine = new QHBoxLayout;
    filterLine->setContentsMargins(8, 8, 8, 6);
    filterLine->addWidget(m_filter);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(filterLine);
    layout->addWidget(m_view);
    setFocusProxy(m_view);

    connect(m_filter, &QLineEdit::textChanged, this, &RegionTree::applyFilter);
    connect(m_filter, &QLineEdit::returnPressed, m_view, qOverload<>(&QWidget::setFocus));
    connect(m_view->selectionModel(), &QItemSelectionModel::currentChanged, this, &RegionTree::goToRow);
    connect(m_view, &QTreeView::activated, this, &RegionTree::goToRow);
    connect(m_view, &QTreeView::expanded, this,
            [this](const QModelIndex& index) { m_model->askForLoops(m_filtered->mapToSource(index)); });
    connect(m_model, &RegionTreeModel::loopsAdded, this, [this](const QModelIndex& fork) {
        const QModelIndex hottest = m_filtered->mapFromSource(m_model->index(0, 0, fork));
        if (hottest.isValid())
            m_view->expandRecursively(hottest);
    });
    connect(&selection, &Selection::placeChanged, this, &RegionTree::followSelection);
}

void RegionTree::addLog(const LogPtr& log)
{
    const QScopedValueRollback adjusting(m_isAdjusting, true);
    m_model->addLog(log);
    expandTopLevels(log);
}

void RegionTree::replaceLog(const LogPtr& old, const LogPtr& reloaded)
{
    const QScopedValueRollback adjusting(m_isAdjusting, true);
    m_model->replaceLog(old, reloaded);
    expandTopLevels(reloaded);
}

void RegionTree::removeLog(const LogPtr& log)
{
    const QScopedValueRollback adjusting(m_isAdjusting, true);
    m_model->removeLog(log);
}

void RegionTree::focusFilter()
{
    m_filter->setFocus(Qt::ShortcutFocusReason);
    m_filter->selectAll();
}

void RegionTree::expandTopLevels(const LogPtr& log)
{
    constexpr std::size_t fewBenchmarks = 4;
    const QModelIndex file = m_filtered->mapFromSource(m_model->indexOf({log}));
    if (file.isValid())
        m_view->expandRecursively(file, log->benchmarks.size() <= fewBenchmarks ? 1 : 0);
}

void RegionTree::applyFilter(const QString& text)
{
    constexpr int downToRegions = 2;
    const QScopedValueRollback adjusting(m_isAdjusting, true);
    m_filtered->setFilterFixedString(text.trimmed());
    if (!text.trimmed().isEmpty()) {
        const QSignalBlocker noLoopsForAllForks(m_view);
        m_view->expandToDepth(downToRegions);
        return;
    }
    m_view->expandToDepth(0);
    m_isAdjusting = false;
    followSelection();
}

void RegionTree::goToRow(const QModelIndex& index)
{
    if (m_isAdjusting || !index.isValid())
        return;
    const QScopedValueRollback adjusting(m_isAdjusting, true);
    m_selection.goTo(m_view->nodeAt(index).place);
}

void RegionTree::followSelection()
{
    if (m_isAdjusting)
        return;
    const QScopedValueRollback adjusting(m_isAdjusting, true);
    const QModelIndex index = m_filtered->mapFromSource(m_model->indexOf(m_selection.place()));
    for (QModelIndex above = index.parent(); above.isValid(); above = above.parent()) {
        m_view->expand(above);
        m_model->askForLoops(m_filtered->mapToSource(above));
    }
    m_view->setCurrentIndex(index);
}

} // namespace asmheat
