#include "widgets/rows/folding_view.h"

#include "widgets/paint/row_painter.h"
#include "widgets/state/notebook.h"

namespace asmheat {

FoldingView::FoldingView(ViewOptions& options, const Notebook& notebook, QWidget* parent)
    : RowView(options, parent)
    , m_notebook(notebook)
    , m_strip(new ScrollStrip(*this, options))
{
    setViewportMargins(0, 0, ScrollStrip::thickness, 0);
    connect(&options, &ViewOptions::contentChanged, this, [this] {
        closeFolds();
        planAgain();
    });
    connect(&notebook, &Notebook::changed, this, &FoldingView::planAgain);
    connect(&options, &ViewOptions::appearanceChanged, this, &FoldingView::markStrip);
}

void FoldingView::find(const QString& query, Direction direction, bool skipsCurrent)
{
    if (rowCount() == 0)
        return;
    const int start = currentPosition() + (skipsCurrent ? static_cast<int>(direction) : 0);
    findAmong(
        positionCount(), start, direction, [&](int position) { return matchAt(position, query); },
        [this](int position) { goTo(position); });
}

int FoldingView::headerHeight() const
{
    return RowPainter::headerHeight(appearance());
}

void FoldingView::resizeEvent(QResizeEvent* event)
{
    if (room() != m_room)
        planAgain();
    const QRect area = viewport()->geometry();
    m_strip->setGeometry(area.right() + 1, area.top(), ScrollStrip::thickness, area.height());
    RowView::resizeEvent(event);
}

FoldingView::Room FoldingView::room() const
{
    constexpr int charactersForAllColumns = 125;
    constexpr int charactersForAddresses = 70;
    if (width() < sideCount() * appearance().widthOf(charactersForAddresses))
        return Room::Cramped;
    return width() < appearance().widthOf(charactersForAllColumns) ? Room::Narrow : Room::Wide;
}

void FoldingView::plan(int position, int offset)
{
    RowOptions rows = rowOptions();
    rows.unfolded = m_unfolded;
    m_room = room();
    rows.isNarrow = m_room != Room::Wide;
    for (const ColumnGroup& group : columnGroups()) {
        if (m_room == Room::Cramped && group.givesWay)
            rows.hiddenColumns.insert(&group);
    }
    rows.notes = m_notebook.all();
    makeRows(rows);
    resetRows(rowCount() > 0 ? rowOf(position) : 0, offset);
    markStrip();
}

void FoldingView::unfold(int position, int offset)
{
    m_unfolded.insert(position);
    plan(position, offset);
}

void FoldingView::goTo(int position)
{
    if (isFold(rowOf(position))) {
        m_unfolded.insert(position);
        plan(currentPosition(), offsetOfCurrentRow());
    }
    setCurrentRow(rowOf(position), Reveal::Centred);
}

void FoldingView::activate(int row)
{
    if (!isFold(row)) {
        follow(row);
        return;
    }
    unfold(positionsAt(row).begin, offsetOfCurrentRow());
    Q_EMIT selectionChanged();
}

void FoldingView::planAgain()
{
    if (rowCount() == 0)
        return;
    const IndexRange rows = selectedRows();
    const IndexRange bottom = positionsAt(rows.last());
    const int anchor =
        currentRow() == rows.begin ? std::max(bottom.begin, bottom.last()) : positionsAt(rows.begin).begin;
    plan(currentPosition(), offsetOfCurrentRow());
    if (rows.size() > 1)
        select(rowOf(anchor), currentRow());
    else
        Q_EMIT selectionChanged();
}

void FoldingView::markStrip()
{
    std::vector<ScrollStrip::Mark> marks;
    for (int row = 0; row < rowCount(); ++row) {
        if (const auto mark = markAt(row))
            marks.push_back(*mark);
    }
    m_strip->setMarks(std::move(marks), headerHeight());
}

} // namespace asmheat
