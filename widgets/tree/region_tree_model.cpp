#include "widgets/tree/region_tree_model.h"

#include "core/support/text.h"
#include "core/wording/names.h"
#include "widgets/common/plain_label.h"

namespace asmheat {

namespace {

TreeNode* findBelow(TreeNode& node, const std::function<bool(const TreeNode&)>& matches)
{
    for (const auto& child : node.children()) {
        if (matches(*child))
            return child.get();
        if (TreeNode* found = findBelow(*child, matches))
            return found;
    }
    return nullptr;
}

TreeNode* methodHolding(TreeNode& fork, int region)
{
    return findBelow(fork, [region](const TreeNode& node) { return std::ranges::contains(node.regions, region); });
}

} // namespace

void RegionTreeModel::addLog(const LogPtr& log)
{
    insertLog(countOf(m_root.children()), log);
}

void RegionTreeModel::replaceLog(const LogPtr& old, const LogPtr& reloaded)
{
    const TreeNode* file = find({old});
    if (!file)
        return;
    if (reloaded)
        insertLog(file->row, reloaded);
    beginRemoveRows({}, file->row, file->row);
    m_root.remove(file->row);
    endRemoveRows();
}

void RegionTreeModel::askForDetails(const QModelIndex& opened)
{
    auto* node = static_cast<TreeNode*>(opened.internalPointer());
    if (node == nullptr || node->detailsJob)
        return;
    node->detailsJob = std::make_unique<Job>();
    const Place& place = node->place;
    if (const auto fork = place.forkRef(); fork && node->kind == TreeNode::Kind::Fork)
        node->detailsJob->start([fork = *fork](const Job::Handle&) { return loopEntriesOf(fork); },
                                [this, node](const std::vector<LoopEntry>& entries) { addLoops(*node, entries); });
    else if (node->kind == TreeNode::Kind::Benchmark && node->children().size() > 1)
        node->detailsJob->start(
            [place](const Job::Handle&) { return shapesOf(place.log, place.benchmark.value_or(0)); },
            [this, node](const Shapes& shapes) { addShapes(*node, shapes); });
}

TreeNode& RegionTreeModel::nodeAt(const QModelIndex& index)
{
    return *static_cast<TreeNode*>(index.internalPointer());
}

QModelIndex RegionTreeModel::indexOf(const Place& place) const
{
    const TreeNode* node = find(place);
    return node ? indexOf(*node) : QModelIndex();
}

QModelIndex RegionTreeModel::index(int row, int column, const QModelIndex& parent) const
{
    if (!hasIndex(row, column, parent))
        return {};
    return indexOf(*(parent.isValid() ? nodeAt(parent) : m_root).children()[row]);
}

QModelIndex RegionTreeModel::parent(const QModelIndex& child) const
{
    return child.isValid() ? indexOf(*nodeAt(child).parent) : QModelIndex();
}

bool RegionTreeModel::hasChildren(const QModelIndex& parent) const
{
    return canFetchMore(parent) || rowCount(parent) > 0;
}

bool RegionTreeModel::canFetchMore(const QModelIndex& parent) const
{
    if (!parent.isValid() || nodeAt(parent).kind != TreeNode::Kind::Fork || nodeAt(parent).madeChildren)
        return false;
    return nodeAt(parent).place.forkRef()->fork().withSavedFiles != nullptr;
}

int RegionTreeModel::rowCount(const QModelIndex& parent) const
{
    return countOf((parent.isValid() ? nodeAt(parent) : m_root).children());
}

int RegionTreeModel::columnCount(const QModelIndex& /*parent*/) const
{
    return 1;
}

QVariant RegionTreeModel::data(const QModelIndex& index, int role) const
{
    const bool isText =
        role == Qt::DisplayRole || role == Qt::ToolTipRole || role == Qt::AccessibleTextRole || role == filterRole;
    if (!index.isValid() || !isText)
        return {};
    TreeNode& node = nodeAt(index);
    if (role == filterRole && !node.filterText.isNull())
        return node.filterText;
    const TreeNode::Face face = node.face();
    switch (role) {
    case Qt::DisplayRole: return face.title;
    case Qt::ToolTipRole: return plainToolTip(face.toolTip);
    case Qt::AccessibleTextRole:
        return dotted({face.title, face.detail, face.value, face.badge,
                       face.shape ? u"shape "_s + shapeName(*face.shape) : QString(),
                       face.share ? fixed(*face.share, 2) + u'%' : QString()});
    default:
        // A match keeps all below it, so the name of a file would match far too much.
        return node.filterText = node.kind == TreeNode::Kind::File
                                     ? u""_s
                                     : dotted({face.title, face.detail, face.badge,
                                               node.place.region || !node.place.fork ? face.toolTip : QString()});
    }
}

QModelIndex RegionTreeModel::indexOf(const TreeNode& node) const
{
    return &node == &m_root ? QModelIndex() : createIndex(node.row, 0, &node);
}

TreeNode* RegionTreeModel::find(const Place& place) const
{
    const auto file = std::ranges::find(m_root.children(), place.log, [](const auto& node) { return node->place.log; });
    if (file == m_root.children().end())
        return nullptr;
    TreeNode* node = file->get();
    for (const auto step : {place.benchmark, place.fork}) {
        if (step)
            node = node->children()[*step].get();
    }
    TreeNode* method = place.region ? methodHolding(*node, *place.region) : nullptr;
    node = method ? method : node;
    if (!place.loop && !place.listedRegion)
        return node;
    TreeNode* below = findBelow(*node, [&place](const TreeNode& each) {
        return each.kind != TreeNode::Kind::Group && each.place.loop == place.loop &&
               each.place.listedRegion == place.listedRegion;
    });
    return below ? below : node;
}

void RegionTreeModel::insertLog(int row, const LogPtr& log)
{
    beginInsertRows({}, row, row);
    m_root.insertLog(row, log);
    endInsertRows();
}

void RegionTreeModel::addLoops(TreeNode& fork, const std::vector<LoopEntry>& entries)
{
    std::vector<TreeNode*> added;
    for (const LoopEntry& entry : entries) {
        TreeNode& parentNode =
            *(entry.parent ? added[*entry.parent] : methodHolding(fork, entry.place.region.value_or(0)));
        // The sum of rounded lines can pass the figure that JMH gives for the method.
        TreeNode::Face face = entry.face;
        if (const auto limit = parentNode.face().share)
            face.share = std::min(face.share, limit);
        // Loops come before its rows of JMH's regions.
        const auto row =
            static_cast<int>(std::ranges::count(parentNode.children(), TreeNode::Kind::Loop, &TreeNode::kind));
        beginInsertRows(indexOf(parentNode), row, row);
        added.push_back(&parentNode.insert(row, TreeNode::Kind::Loop, entry.place, face));
        endInsertRows();
    }
    Q_EMIT loopsAdded(indexOf(fork));
}

void RegionTreeModel::addShapes(TreeNode& benchmark, const Shapes& shapes)
{
    const TreeNode::Children& forks = benchmark.children();
    for (const int fork : indicesOf(forks))
        forks[fork]->shape = shapes.ofFork[fork];
    Q_EMIT dataChanged(indexOf(*forks.front()), indexOf(*forks.back()));
}

Qt::ItemFlags RegionTreeModel::flags(const QModelIndex& index) const
{
    return index.isValid() ? QAbstractItemModel::flags(index) | Qt::ItemIsDragEnabled : Qt::NoItemFlags;
}

QStringList RegionTreeModel::mimeTypes() const
{
    return {u"application/x-asmheat-place"_s};
}

QMimeData* RegionTreeModel::mimeData(const QModelIndexList& indexes) const
{
    if (indexes.isEmpty())
        return nullptr;
    auto* dragged = new PlaceMimeData;
    dragged->place = nodeAt(indexes.front()).place;
    dragged->setData(mimeTypes().constFirst(), {});
    return dragged;
}

} // namespace asmheat
