#include "widgets/tree/region_tree.h"

#include "widgets/common/flush_layout.h"
#include "widgets/common/focus.h"
#include "widgets/tree/region_tree_model.h"
#include "widgets/tree/region_tree_view.h"

#include <QApplication>
#include <QScopedValueRollback>
#include <QSortFilterProxyModel>

namespace asmheat {

RegionTree::RegionTree(Selection& selection, const ViewOptions& options, QWidget* parent)
    : QWidget(parent)
    , m_selection(selection)
    , m_model(new RegionTreeModel(this))
    , m_filtered(new QSortFilterProxyModel(this))
    , m_filter(new SearchField(tr("Filter regions")))
    , m_view(new RegionTreeView(*m_filtered, options))
{
    m_filtered->setSourceModel(m_model);
    m_filtered->setFilterRole(RegionTreeModel::filterRole);
    m_filtered->setFilterCaseSensitivity(Qt::CaseInsensitive);
    m_filtered->setRecursiveFilteringEnabled(true);
    m_filtered->setAutoAcceptChildRows(true);

    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    auto* filterLine = new QHBoxLayout;
    filterLine->setContentsMargins(8, 8, 8, 6);
    filterLine->addWidget(m_filter);
    auto* layout = flushLayout(*this);
    layout->addLayout(filterLine);
    layout->addWidget(m_view);
    passFocus(*this, m_view);

    connect(m_filter, &QLineEdit::textChanged, this, &RegionTree::applyFilter);
    connect(m_filter, &QLineEdit::returnPressed, m_view, qOverload<>(&QWidget::setFocus));
    connect(m_view->selectionModel(), &QItemSelectionModel::currentChanged, this, &RegionTree::goToRow);
    connect(m_view, &QTreeView::activated, this, &RegionTree::goToRow);
    connect(m_view, &QTreeView::expanded, this,
            [this](const QModelIndex& index) { m_model->askForDetails(m_filtered->mapToSource(index)); });
    connect(m_model, &RegionTreeModel::loopsAdded, this, [this](const QModelIndex& fork) {
        // The hottest method, down to its hottest loop.
        for (QModelIndex row = m_model->index(0, 0, fork);
             row.isValid() && RegionTreeModel::nodeAt(row).kind != TreeNode::Kind::Group;
             row = m_model->index(0, 0, row))
            m_view->expand(m_filtered->mapFromSource(row));
    });
    connect(m_view, &RegionTreeView::rowDropped, &selection,
            [&selection](const Place& left, const Place& right) { selection.follow({left, right}); });
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this, &RegionTree::compareTwoRows);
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
    if (reloaded)
        expandTopLevels(reloaded);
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
    {
        // Filtering in place tells the view of each row that goes, which takes minutes in a large log.
        const QScopedValueRollback adjusting(m_isAdjusting, true);
        m_filtered->setSourceModel(nullptr);
        m_filtered->setFilterFixedString(text.trimmed());
        m_filtered->setSourceModel(m_model);
        constexpr int mostOpenedBenchmarks = 30;
        for (int row = 0; row < m_filtered->rowCount(); ++row) {
            const QModelIndex file = m_filtered->index(row, 0);
            m_view->expandRecursively(
                file, !text.trimmed().isEmpty() && m_filtered->rowCount(file) <= mostOpenedBenchmarks ? 2 : 0);
        }
    }
    followSelection();
}

void RegionTree::compareTwoRows()
{
    const QModelIndexList rows = m_view->selectionModel()->selectedIndexes();
    if (!m_isAdjusting && rows.size() == 2)
        m_selection.follow({m_view->nodeAt(rows[0]).place, m_view->nodeAt(rows[1]).place});
}

void RegionTree::goToRow(const QModelIndex& index)
{
    // With Ctrl or Shift the user is choosing a second row, not leaving the first.
    if (m_isAdjusting || !index.isValid() ||
        QApplication::keyboardModifiers().testAnyFlags(Qt::ControlModifier | Qt::ShiftModifier))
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
        m_model->askForDetails(m_filtered->mapToSource(above));
    }
    // At the edge, a new log would show nothing of what is below its first row.
    if (!m_view->viewport()->rect().intersects(m_view->visualRect(index)))
        m_view->scrollTo(index, QAbstractItemView::PositionAtCenter);
    m_view->selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect);
}

} // namespace asmheat
