#include "widgets/tree/region_tree_view.h"

#include "core/support/text.h"
#include "widgets/paint/badges.h"
#include "widgets/paint/colors.h"
#include "widgets/state/view_options.h"
#include "widgets/tree/region_tree_model.h"

#include <QPainter>
#include <QSortFilterProxyModel>
#include <QStyledItemDelegate>
#include <QtEvents>

namespace asmheat {

namespace {

constexpr int spacing = 6;

class RoomyRows : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override
    {
        return {0, option.fontMetrics.height() + 8};
    }
};

/// Fills one row from its right end, so that the name gets whatever room is left.
struct FacePainter
{
    QPainter& painter;
    const CodeTheme& theme;
    QFont rowFont;
    QRectF freeArea;

    void paintShare(double percent)
    {
        const QFont font = scaledFont(0.92);
        paintShareBar(painter, percent, takeFromRight(shareBarWidth(font)).adjusted(0, 4, 0, -4), font, theme);
    }

    void paintShape(int shape) { paintShapeBadge(painter, shape, takeFromRight(freeArea.height() - 8), rowFont); }

    void paintBadge(const QString& text)
    {
        const QFont font = scaledFont(0.76);
        const QFontMetricsF metrics(font);
        const double margin = std::floor((freeArea.height() - metrics.height() - 1) / 2) + 0.5;
        const QRectF badge = takeFromRight(metrics.horizontalAdvance(text) + 8).adjusted(0.5, margin, -0.5, -margin);
        painter.setPen(mixed(theme.muted, theme.background, 0.5));
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(badge, 3, 3);
        paintText(text, font, theme.muted, badge, Qt::AlignHCenter);
    }

    void paintValue(const QString& text)
    {
        paintText(text, rowFont, theme.muted, takeFromRight(QFontMetricsF(rowFont).horizontalAdvance(text)),
                  Qt::AlignRight);
    }

    void paintName(const TreeNode::Face& face, bool isStrong)
    {
        QFont titleFont = rowFont;
        titleFont.setBold(isStrong);
        const QFontMetricsF titleMetrics(titleFont);
        const QFontMetricsF metrics(rowFont);
        // Benchmarks of one name differ only in their detail, so that keeps some room.
        const double keptForDetail =
            face.share ? 0 : std::min(metrics.horizontalAdvance(face.detail), freeArea.width() * 0.45);
        const double room = freeArea.width() - keptForDetail;
        const bool staysWhole = face.shortTitle.isEmpty() || titleMetrics.horizontalAdvance(face.title) <= room;
        const QString title = titleMetrics.elidedText(staysWhole ? face.title : face.shortTitle,
                                                      face.share ? Qt::ElideRight : Qt::ElideMiddle, room);
        paintText(title, titleFont, face.isDimmed ? theme.muted : theme.text, freeArea, Qt::AlignLeft);
        freeArea.setLeft(freeArea.left() + titleMetrics.horizontalAdvance(title) + spacing);
        paintText(metrics.elidedText(face.detail, Qt::ElideRight, freeArea.width() + spacing / 2.0), rowFont,
                  theme.muted, freeArea, Qt::AlignLeft);
    }

private:
    QFont scaledFont(double factor) const
    {
        QFont font = rowFont;
        font.setPointSizeF(QFontInfo(rowFont).pointSizeF() * factor);
        return font;
    }

    QRectF takeFromRight(double width)
    {
        const QRectF taken(freeArea.right() - std::ceil(width), freeArea.top(), std::ceil(width), freeArea.height());
        freeArea.setRight(taken.left() - spacing);
        return taken;
    }

    void paintText(const QString& text, const QFont& font, const QColor& color, QRectF area, Qt::Alignment alignment)
    {
        painter.setFont(font);
        painter.setPen(color);
        painter.drawText(area, static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextDontClip | Qt::TextSingleLine,
                         text);
    }
};

} // namespace

RegionTreeView::RegionTreeView(QSortFilterProxyModel& filtered, const ViewOptions& options, QWidget* parent)
    : QTreeView(parent)
    , m_filtered(filtered)
    , m_options(options)
{
    setModel(&filtered);
    setAccessibleName(tr("Regions"));
    setFrameShape(QFrame::NoFrame);
    setSelectionMode(ExtendedSelection);
    setDragEnabled(true);
    setAcceptDrops(true);
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setIndentation(13);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setItemDelegate(new RoomyRows(this));
    connect(&options, &ViewOptions::appearanceChanged, viewport(), qOverload<>(&QWidget::update));
}

const TreeNode& RegionTreeView::nodeAt(const QModelIndex& index) const
{
    return RegionTreeModel::nodeAt(m_filtered.mapToSource(index));
}

void RegionTreeView::drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const CodeTheme& theme = m_options.appearance().theme;
    const QRectF whole(0, option.rect.top(), viewport()->width(), option.rect.height());
    const double left = visualRect(index).left();
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    if (selectionModel()->isSelected(index) || index == m_dropTarget)
        painter->fillRect(whole, theme.selection);
    if (index == currentIndex() && hasFocus())
        painter->fillRect(QRectF(0, whole.top(), 2, whole.height()), theme.accent);
    if (model()->hasChildren(index))
        paintChevron(*painter, {left - indentation() / 2.0 + 2, whole.center().y()}, isExpanded(index), theme.muted);

    const TreeNode& node = nodeAt(index);
    const TreeNode::Face face = node.face();
    FacePainter row{*painter, theme, font(), whole.adjusted(left + 3, 0, -8, 0)};
    if (face.shape)
        row.paintShape(*face.shape);
    if (face.share)
        row.paintShare(*face.share);
    if (!face.badge.isEmpty())
        row.paintBadge(face.badge);
    if (!face.value.isEmpty())
        row.paintValue(face.value);
    row.paintName(face, node.kind == TreeNode::Kind::File);
    painter->restore();
}

void RegionTreeView::paintEvent(QPaintEvent* event)
{
    QTreeView::paintEvent(event);
    if (model()->rowCount() > 0 || m_filtered.filterRegularExpression().pattern().isEmpty())
        return;
    QPainter painter(viewport());
    painter.setPen(m_options.appearance().theme.muted);
    painter.drawText(viewport()->rect().adjusted(12, 8, -12, 0), Qt::TextWordWrap, tr("Nothing matches the filter."));
}

void RegionTreeView::keyPressEvent(QKeyEvent* event)
{
    // Opening every fork of a whole suite would analyse all of its code.
    if (constexpr int mostOpenedAtOnce = 100;
        event->key() == Qt::Key_Asterisk && model()->rowCount(currentIndex()) > mostOpenedAtOnce)
        expand(currentIndex());
    else
        QTreeView::keyPressEvent(event);
}

void RegionTreeView::dragEnterEvent(QDragEnterEvent* event)
{
    // Files are for the window to take.
    event->setAccepted(dynamic_cast<const PlaceMimeData*>(event->mimeData()) != nullptr);
}

void RegionTreeView::dragMoveEvent(QDragMoveEvent* event)
{
    const auto* dragged = dynamic_cast<const PlaceMimeData*>(event->mimeData());
    const QModelIndex target = indexAt(event->position().toPoint());
    m_dropTarget = dragged && target.isValid() && nodeAt(target).place != dragged->place ? target : QModelIndex();
    event->setAccepted(m_dropTarget.isValid());
    viewport()->update();
}

void RegionTreeView::dragLeaveEvent(QDragLeaveEvent* /*event*/)
{
    m_dropTarget = QPersistentModelIndex();
    viewport()->update();
}

void RegionTreeView::dropEvent(QDropEvent* event)
{
    const auto* dragged = dynamic_cast<const PlaceMimeData*>(event->mimeData());
    const QModelIndex target = std::exchange(m_dropTarget, QPersistentModelIndex());
    viewport()->update();
    if (dragged && target.isValid()) {
        event->acceptProposedAction();
        Q_EMIT rowDropped(dragged->place, nodeAt(target).place);
    }
}

} // namespace asmheat
