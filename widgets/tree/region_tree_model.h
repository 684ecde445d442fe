#pragma once

#include "core/compare/shapes.h"
#include "widgets/tree/tree_node.h"

#include <QAbstractItemModel>
#include <QMimeData>

namespace asmheat {

/// A row of the region tree while it is dragged. It never leaves the program, so it needs no encoding.
struct PlaceMimeData : QMimeData
{
    Place place;
};

/// File › benchmark › fork › method › loops and regions, for all open logs.
class RegionTreeModel : public QAbstractItemModel
{
    Q_OBJECT

public:
    /// All the text that the filter looks in.
    static constexpr int filterRole = Qt::UserRole;

    using QAbstractItemModel::QAbstractItemModel;

    void addLog(const LogPtr& log);
    /// `reloaded` is null for a log that was closed.
    void replaceLog(const LogPtr& old, const LogPtr& reloaded);
    /// A benchmark's shapes and a fork's loops take analysis, so they come once it is opened, and off the GUI thread.
    void askForDetails(const QModelIndex& opened);

    /// The index must be this model's.
    static TreeNode& nodeAt(const QModelIndex& index);
    /// The deepest row that the place lies in.
    QModelIndex indexOf(const Place& place) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    // With these, a fork's regions are not read until its row is opened.
    bool hasChildren(const QModelIndex& parent = {}) const override;
    bool canFetchMore(const QModelIndex& parent) const override;
    void fetchMore(const QModelIndex& parent) override { rowCount(parent); }
    int columnCount(const QModelIndex& parent = {}) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QStringList mimeTypes() const override;
    QMimeData* mimeData(const QModelIndexList& indexes) const override;
    QVariant data(const QModelIndex& index, int role) const override;

Q_SIGNALS:
    void loopsAdded(const QModelIndex& fork);

private:
    QModelIndex indexOf(const TreeNode& node) const;
    TreeNode* find(const Place& place) const;
    void insertLog(int row, const LogPtr& log);
    void addLoops(TreeNode& fork, const std::vector<LoopEntry>& entries);
    void addShapes(TreeNode& benchmark, const Shapes& shapes);

    /// Nodes make their children when first asked for them.
    mutable TreeNode m_root;
};

} // namespace asmheat
