#include "widgets/common/fact_table_view.h"

#include "widgets/common/plain_label.h"

#include <QAbstractTableModel>
#include <QApplication>
#include <QCollator>
#include <QHeaderView>
#include <QLocale>
#include <QResizeEvent>

namespace asmheat {

class FactTableView::Model : public QAbstractTableModel
{
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    void setTable(FactTable table)
    {
        beginResetModel();
        m_table = std::move(table);
        endResetModel();
    }

    /// The cell's own link, or else its row's.
    std::optional<Link> linkAt(const QModelIndex& index) const
    {
        const auto& row = m_table.rows[index.row()];
        return row[index.column()].link ? row[index.column()].link : row.front().link;
    }

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : countOf(m_table.rows); }
    int columnCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : countOf(m_table.columns);
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        if (orientation == Qt::Vertical || section < 0 || section >= countOf(m_table.columns))
            return {};
        if (role == Qt::TextAlignmentRole)
            return alignmentOf(section);
        return role == Qt::DisplayRole ? m_table.columns[section].title : QVariant();
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        if (!index.isValid())
            return {};
        const Cell& cell = m_table.rows[index.row()][index.column()];
        switch (role) {
        case Qt::DisplayRole: return cell.text;
        case Qt::ToolTipRole: return cell.text.isEmpty() ? QVariant() : plainToolTip(cell.text);
        case Qt::TextAlignmentRole: return alignmentOf(index.column());
        case Qt::SizeHintRole: {
            const QFontMetrics metrics(QApplication::font());
            return QSize(std::min(metrics.horizontalAdvance(cell.text), 40 * metrics.averageCharWidth()) + 18,
                         metrics.height() + 8);
        }
        case Qt::ForegroundRole:
            if (cell.link)
                return QApplication::palette().color(QPalette::Link);
            return cell.isMuted ? mutedColor(QApplication::palette()) : QVariant();
        default: return {};
        }
    }

    void sort(int column, Qt::SortOrder order) override
    {
        if (column < 0 || column >= countOf(m_table.columns))
            return;
        QCollator collator{QLocale(QLocale::English)};
        collator.setNumericMode(true);
        FactTable sorted = m_table;
        std::ranges::stable_sort(sorted.rows, [&](const auto& first, const auto& second) {
            const Cell& one = (order == Qt::AscendingOrder ? first : second)[column];
            const Cell& other = (order == Qt::AscendingOrder ? second : first)[column];
            return m_table.columns[column].isNumeric ? one.number < other.number : collator(one.text, other.text);
        });
        setTable(std::move(sorted));
    }

private:
    QVariant alignmentOf(int column) const
    {
        if (m_table.columns[column].isNumeric)
            return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
        // Flush left, it would run into the number before it.
        const bool followsNumber = column > 0 && m_table.columns[column - 1].isNumeric;
        return static_cast<int>((followsNumber ? Qt::AlignHCenter : Qt::AlignLeft) | Qt::AlignVCenter);
    }

    FactTable m_table;
};

FactTableView::FactTableView(QWidget* parent)
    : QTreeView(parent)
    , m_model(new Model(this))
{
    setModel(m_model);
    setFrameShape(QFrame::NoFrame);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAlternatingRowColors(true);
    setAllColumnsShowFocus(true);
    setSortingEnabled(true);
    setTextElideMode(Qt::ElideMiddle); // Names of benchmarks and parameters differ at their ends.
    header()->setStretchLastSection(false);
    const auto follow = [this](const QModelIndex& index) {
        if (const auto link = m_model->linkAt(index))
            Q_EMIT linkActivated(*link);
    };
    connect(this, &QTreeView::activated, this, follow);
    connect(this, &QTreeView::clicked, this, [follow](const QModelIndex& index) {
        if (index.data(Qt::ForegroundRole) == QApplication::palette().color(QPalette::Link))
            follow(index);
    });
}

void FactTableView::setTable(FactTable table)
{
    header()->setSortIndicator(-1, Qt::AscendingOrder);
    m_model->setTable(std::move(table));
    fitColumns();
}

void FactTableView::resizeEvent(QResizeEvent* event)
{
    QTreeView::resizeEvent(event);
    if (event->size().width() != event->oldSize().width())
        fitColumns();
}

void FactTableView::fitColumns()
{
    header()->resizeSections(QHeaderView::ResizeToContents);
    // Only the columns of names shrink. Their tooltips have the whole text.
    const int narrowest = fontMetrics().averageCharWidth() * 20;
    for (const int column : {1, 0}) {
        if (const int width = header()->sectionSize(column); width > narrowest)
            header()->resizeSection(column,
                                    std::clamp(width + viewport()->width() - header()->length(), narrowest, width));
    }
}

} // namespace asmheat

#include "fact_table_view.moc"
