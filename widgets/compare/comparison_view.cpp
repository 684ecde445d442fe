#include "widgets/compare/comparison_view.h"

#include "core/output/comparison_text.h"
#include "core/wording/descriptions.h"
#include "widgets/paint/colors.h"
#include "widgets/rows/scroll_strip.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <Qt>

#include <utility>

namespace asmheat {

ComparisonView::ComparisonView(ViewOptions& options, const Notebook& notebook, QWidget* parent)
    : RowView(options, parent)
    , m_notebook(notebook)
{
    setAccessibleName(tr("Comparison of the code"));
    addStrip();
    connect(&options, &ViewOptions::contentChanged, this, [this] {
        m_unfolded.clear();
        planAgain();
    });
    connect(&notebook, &Notebook::changed, this, &ComparisonView::planAgain);
    connect(&options, &ViewOptions::appearanceChanged, this, &ComparisonView::markStrip);
    connect(this, &RowView::activated, this, &ComparisonView::activate);
}

void ComparisonView::setComparison(ComparisonPtr comparison)
{
    // After a swap or a reload the same instructions face each other, and the user stays with them.
    const auto carried = [&](int pair) { return comparison->pairLike(*m_comparison, pair); };
    const auto current = rowCount() > 0 ? carried(currentPair()) : std::nullopt;
    for (auto* pairs : {&m_history.back, &m_history.forward}) {
        std::ranges::transform(*pairs, pairs->begin(), [&](int pair) { return carried(pair).value_or(-1); });
        std::erase(*pairs, -1);
    }
    // A few rows above it show which loop the difference is in.
    constexpr int rowsAbove = 4;
    const int offset = current ? offsetOfCurrentRow() : rowsAbove;
    m_comparison = std::move(comparison);
    m_unfolded.clear();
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
    rememberCurrentPair();
    setCurrentRow(rows[(next + countOf(rows)) % countOf(rows)], Reveal::Centred);
}

void ComparisonView::retrace(Direction direction)
{
    if (!m_history.canStep(direction))
        return;
    goToPair(m_history.step(direction, currentPair()));
    Q_EMIT historyChanged();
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

void ComparisonView::find(const QString& query, Direction direction, bool skipsCurrent)
{
    if (rowCount() == 0)
        return;
    const auto matchIn = [&query](const RowTable& table, std::optional<Position> position) {
        return position ? matchOf(table, position->compilation, position->instruction, query) : Match::None;
    };
    const auto& pairs = m_comparison->pairs;
    const int start = currentPair() + (skipsCurrent ? static_cast<int>(direction) : 0);
    Match match = Match::None;
    const auto found = findAround(countOf(pairs), start, direction, [&](int pair) {
        match = std::max(matchIn(m_sheet->left(), pairs[pair].left), matchIn(m_sheet->right(), pairs[pair].right));
        return match != Match::None;
    });
    if (found)
        goToPair(*found);
    Q_EMIT searched(match);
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

int ComparisonView::headerHeight() const
{
    return RowPainter::headerHeight(appearance());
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
    if (event->button() == Qt::LeftButton && event->modifiers() == Qt::NoModifier &&
        m_sheet->mark(*row).pairs.size() > 1)
        activate(*row);
}

void ComparisonView::mouseMoveEvent(QMouseEvent* event)
{
    RowView::mouseMoveEvent(event);
    if (const auto row = rowAt(event->position()); std::exchange(m_hoveredRow, row) != row)
        viewport()->update();
}

QString ComparisonView::toolTipAt(QPointF point) const
{
    const auto row = rowAt(point);
    if (m_sheet && layoutInView().delta.contains(point.x()))
        return tr("What the block that begins here costs more or less on the right: an estimate from share and score.\n"
                  "* marks a change that exceeds sampling noise.");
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

int ComparisonView::currentPair() const
{
    return m_sheet->mark(currentRow()).pairs.begin;
}

void ComparisonView::planAgain()
{
    if (rowCount() == 0)
        return;
    const IndexRange rows = selectedRows();
    const int anchor = m_sheet->mark(currentRow() == rows.begin ? rows.last() : rows.begin).pairs.begin;
    plan(currentPair(), offsetOfCurrentRow());
    if (rows.size() > 1)
        select(m_sheet->rowOfPair(anchor), currentRow());
}

void ComparisonView::plan(int pair, int offset)
{
    RowOptions rows = options().preferences().comparisonOptions();
    rows.unfolded = m_unfolded;
    rows.notes = m_notebook.all();
    m_sheet = std::make_shared<const ComparisonSheet>(m_comparison, rows);
    resetRows(rowCount() > 0 ? m_sheet->rowOfPair(pair) : 0, offset);
    markStrip();
}

void ComparisonView::goToPair(int pair)
{
    if (m_sheet->mark(m_sheet->rowOfPair(pair)).pairs.size() > 1) {
        m_unfolded.insert(pair);
        plan(currentPair(), offsetOfCurrentRow());
    }
    setCurrentRow(m_sheet->rowOfPair(pair), Reveal::Centred);
}

void ComparisonView::rememberCurrentPair()
{
    m_history.leave(currentPair());
    Q_EMIT historyChanged();
}

void ComparisonView::markStrip()
{
    std::vector<ScrollStrip::Mark> marks;
    for (int row = 0; row < rowCount(); ++row) {
        if (const auto color = markColor(m_sheet->mark(row)))
            marks.push_back({row, m_comparison->pairs[m_sheet->mark(row).pairs.begin].isHot ? 1.0 : 0.0,
                             mixed(*color, appearance().theme.background, 0.25)});
    }
    strip().setMarks(std::move(marks), headerHeight());
}

void ComparisonView::activate(int row)
{
    const IndexRange pairs = m_sheet->mark(row).pairs;
    const RowTable& table = currentTable();
    const RowRef& ref = table.ref(row);
    const auto target =
        pairs.size() == 1 ? table.listingAt(row).code().graph.jumpTarget(ref.instructions.begin) : std::nullopt;
    if (pairs.size() > 1) {
        m_unfolded.insert(pairs.begin);
        plan(pairs.begin, offsetOfCurrentRow());
        Q_EMIT selectionChanged();
    } else if (ref.kind == RowKind::Note) {
        Q_EMIT noteActivated();
    } else if (target) {
        const auto side = &table == &m_sheet->left() ? &AlignedPair::left : &AlignedPair::right;
        const auto& all = m_comparison->pairs;
        rememberCurrentPair();
        goToPair(static_cast<int>(std::ranges::find(all, Position{ref.listing, *target}, side) - all.begin()));
    } else if (const auto counterpart = pairs.isEmpty() ? std::nullopt : m_comparison->pairs[pairs.begin].movedTo) {
        rememberCurrentPair();
        goToPair(*counterpart);
    } else if (const auto place = currentPlace()) {
        Q_EMIT listingRequested(*place);
    }
}

} // namespace asmheat
