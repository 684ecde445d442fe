#include "widgets/compare/comparison_view.h"

#include "core/output/comparison_text.h"
#include "core/rows/legend.h"
#include "core/wording/descriptions.h"
#include "widgets/paint/colors.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>

#include <utility>

namespace asmheat {

ComparisonView::ComparisonView(ViewOptions& options, const Notebook& notebook, QWidget* parent)
    : FoldingView(options, notebook, parent)
{
    setAccessibleName(tr("Comparison of the code"));
}

void ComparisonView::setComparison(ComparisonPtr comparison)
{
    if (!comparison) {
        m_comparison = nullptr;
        m_sheet = nullptr;
        resetRows(0, 0);
        markStrip();
        return;
    }
    // After a swap or a reload the same instructions face each other, and the user stays with them.
    const auto current = comparison->pairWith(currentKey());
    // A few rows above it show which loop the difference is in.
    constexpr int rowsAbove = 4;
    const int offset = current ? offsetOfCurrentRow() : rowsAbove;
    m_comparison = std::move(comparison);
    closeFolds();
    plan(0, 0);
    resetRows(current ? m_sheet->rowOfPair(*current) : m_sheet->openingRow(), offset);
}

void ComparisonView::goToDifference(Direction direction)
{
    const std::vector<int> rows = m_sheet ? m_sheet->differences() : std::vector<int>();
    if (rows.empty())
        return;
    const auto next = direction == Direction::Forward ? std::ranges::upper_bound(rows, currentRow()) - rows.begin()
                                                      : std::ranges::lower_bound(rows, currentRow()) - rows.begin() - 1;
    Q_EMIT leaving();
    setCurrentRow(rows[(next + countOf(rows)) % countOf(rows)], Reveal::Centred);
}

void ComparisonView::goToPair(PairKey key)
{
    if (const auto pair = rowCount() > 0 ? m_comparison->pairWith(key) : std::nullopt)
        goTo(*pair);
}

std::optional<Place> ComparisonView::currentPlace() const
{
    if (rowCount() == 0)
        return std::nullopt;
    return currentTable().listingAt(currentRow()).placeOf(currentTable().ref(currentRow()).instructions.begin);
}

std::optional<NoteTarget> ComparisonView::noteTarget() const
{
    return rowCount() > 0 ? noteTargetIn(currentTable(), selectedRows(), currentRow()) : std::nullopt;
}

int ComparisonView::rowCount() const
{
    return m_sheet ? m_sheet->rowCount() : 0;
}

QString ComparisonView::selectionText() const
{
    return rowCount() > 0 ? sheetAsText(*m_sheet, selectedRows()) : QString();
}

void ComparisonView::makeRows(const RowOptions& options)
{
    m_sheet = std::make_shared<const ComparisonSheet>(m_comparison, options);
}

Match ComparisonView::matchAt(int position, const QString& query) const
{
    const auto matchIn = [&query](const RowTable& table, std::optional<Position> at) {
        return at ? matchOf(table, at->compilation, at->instruction, query) : Match::None;
    };
    const AlignedPair& pair = m_comparison->pairs[position];
    return std::max(matchIn(m_sheet->left(), pair.left), matchIn(m_sheet->right(), pair.right));
}

std::optional<ScrollStrip::Mark> ComparisonView::markAt(int row) const
{
    return markColor(m_sheet->mark(row)).transform([&](const QColor& color) {
        return ScrollStrip::Mark{row, m_comparison->pairs[positionsAt(row).begin].isHot ? 1.0 : 0.0,
                                 mixed(color, appearance().theme.background, 0.25)};
    });
}

void ComparisonView::follow(int row)
{
    const RowTable& table = currentTable();
    const RowRef& ref = table.ref(row);
    const auto& pairs = m_comparison->pairs;
    std::optional<int> destination;
    if (!positionsAt(row).isEmpty()) {
        const auto side = &table == &m_sheet->left() ? &AlignedPair::left : &AlignedPair::right;
        const auto target = table.listingAt(row).code().graph.jumpTarget(ref.instructions.begin);
        destination =
            target ? static_cast<int>(std::ranges::find(pairs, Position{ref.listing, *target}, side) - pairs.begin())
                   : pairs[positionsAt(row).begin].movedTo;
    }
    if (ref.kind == RowKind::Note) {
        Q_EMIT noteActivated();
    } else if (destination) {
        Q_EMIT leaving();
        goTo(*destination);
    } else if (const auto place = currentPlace()) {
        Q_EMIT listingRequested(*place);
    }
}

double ComparisonView::contentWidth() const
{
    if (!m_sheet)
        return 0;
    const auto widthOf = [this](const RowTable& side) {
        const ColumnLayout layout(side.columns(), appearance());
        return searchText().isEmpty() ? layout.widthWithShortComments : layout.width();
    };
    const double widest = std::max(widthOf(m_sheet->left()), widthOf(m_sheet->right()));
    return viewport()->width() + std::max(0.0, widest - layoutInView().left.width);
}

double ComparisonView::endOfMatch(int row) const
{
    const auto endIn = [&](const RowTable& side) {
        return RowPainter::endOfMatch(side, row, appearance(), searchText());
    };
    const double end = std::max(endIn(m_sheet->left()), endIn(m_sheet->right()));
    return viewport()->width() + end - layoutInView().left.width;
}

void ComparisonView::paintHeader(QPainter& painter)
{
    painter.save();
    painterFor(painter).paintHeader();
    painter.restore();
}

void ComparisonView::paintRows(QPainter& painter, IndexRange rows)
{
    painterFor(painter).paintRows(
        rows,
        {.selectedRows = selectedRows(), .arrows = {.rows = {m_hoveredRow.value_or(-1)}}, .searchText = searchText()});
}

void ComparisonView::mousePressEvent(QMouseEvent* event)
{
    RowView::mousePressEvent(event);
    const auto row = rowAt(event->position());
    if (!row)
        return;
    m_prefersRight = &tableAt(event->position()) == &m_sheet->right();
    if (event->button() == Qt::LeftButton && event->modifiers() == Qt::NoModifier && isFold(*row))
        activate(*row);
}

void ComparisonView::hover(std::optional<QPointF> point)
{
    if (const auto row = point ? rowAt(*point) : std::nullopt; std::exchange(m_hoveredRow, row) != row)
        viewport()->update();
}

QString ComparisonView::toolTipAt(QPointF point) const
{
    const auto row = rowAt(point);
    if (m_sheet && layoutInView().delta.contains(point.x()))
        return describeDelta(*m_sheet);
    if (!row)
        return {};
    const RowTable& table = tableAt(point);
    const RowRef& ref = table.ref(*row);
    return ref.kind == RowKind::Instruction ? describeInstruction(table.listingAt(*row), ref.instructions.begin)
                                            : textOf(table.row(*row).text);
}

ComparisonLayout ComparisonView::layoutInView() const
{
    return {*m_sheet, appearance(), viewport()->width()};
}

ComparisonPainter ComparisonView::painterFor(QPainter& painter) const
{
    const double scroll = horizontalScrollBar()->value();
    painter.translate(scroll, 0);
    return {painter, *m_sheet, appearance(), layoutInView(), scroll};
}

const RowTable& ComparisonView::tableAt(QPointF point) const
{
    return point.x() < layoutInView().right.left ? m_sheet->left() : m_sheet->right();
}

const RowTable& ComparisonView::currentTable() const
{
    const auto isBlank = [this](const RowTable& table) { return table.ref(currentRow()).kind == RowKind::Blank; };
    return isBlank(m_sheet->left()) || (m_prefersRight && !isBlank(m_sheet->right())) ? m_sheet->right()
                                                                                      : m_sheet->left();
}

} // namespace asmheat
