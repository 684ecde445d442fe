#include "widgets/assembly/listing_view.h"

#include "core/output/text_rows.h"
#include "core/rows/instruction_spans.h"
#include "core/rows/legend.h"
#include "core/wording/descriptions.h"
#include "widgets/rows/scroll_strip.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <Qt>
#include <QtEvents>

#include <utility>

namespace asmheat {

ListingView::ListingView(Selection& selection, ViewOptions& options, const Notebook& notebook, QWidget* parent)
    : RowView(options, parent)
    , m_selection(selection)
    , m_notebook(notebook)
{
    setAccessibleName(tr("Assembly listing"));
    addStrip();
    connect(&options, &ViewOptions::contentChanged, this, [this] {
        m_unfolded.clear();
        planAgain();
    });
    connect(&notebook, &Notebook::changed, this, &ListingView::planAgain);
    connect(&options, &ViewOptions::appearanceChanged, this, &ListingView::markStrip);
    connect(this, &RowView::selectionChanged, this, &ListingView::publishCursor);
    connect(&selection, &Selection::emphasisChanged, viewport(), qOverload<>(&QWidget::update));
    connect(this, &RowView::activated, this, &ListingView::activate);
}

void ListingView::showCursor(const Cursor& cursor)
{
    if (!cursor.listing) {
        m_listing = nullptr;
        m_table = nullptr;
        m_hovered = {};
        resetRows(0, 0);
        m_selection.setCursor({});
        return;
    }
    // A reloaded log must not move the row that the user is reading.
    const bool isReload =
        m_listing && m_listing != cursor.listing &&
        m_listing->code().addressOf(currentInstruction()) == cursor.listing->code().addressOf(cursor.current);
    const int offset = offsetOfCurrentRow();
    const bool isNew = std::exchange(m_listing, cursor.listing) != cursor.listing;
    if (isNew && !isReload)
        m_unfolded.clear();
    if (isNew || m_table->ref(m_table->rowOf(cursor.current)).kind == RowKind::Fold) {
        m_unfolded.insert(cursor.current);
        plan(cursor.current, isReload ? offset : -1);
    }
    select(m_table->rowOf(cursor.anchor()), m_table->rowOf(cursor.current),
           isReload ? Reveal::Nearest : Reveal::Centred);
}

std::optional<NoteTarget> ListingView::noteTarget() const
{
    return m_table ? noteTargetIn(*m_table, selectedRows(), currentRow()) : std::nullopt;
}

void ListingView::followJump()
{
    if (m_table)
        activate(currentRow());
}

void ListingView::lightNextRegister()
{
    std::vector<Register> registers;
    for (const RegisterUse& use :
         m_table ? registersOf(*m_listing, currentInstruction()) : std::vector<RegisterUse>()) {
        if (std::ranges::none_of(registers, [&use](const Register& each) { return each.aliases(use.reg); }))
            registers.push_back(use.reg);
    }
    const auto lit = std::ranges::find_if(
        registers, [this](const Register& each) { return m_litRegister && each.aliases(*m_litRegister); });
    const auto next = lit == registers.end() ? registers.begin() : lit + 1;
    m_litRegister = next == registers.end() ? std::nullopt : std::optional(*next);
    viewport()->update();
}

void ListingView::goToHot(Direction direction)
{
    const std::vector<int> hot = m_listing ? hotInstructions(m_listing->compilation()) : std::vector<int>();
    if (hot.empty())
        return;
    const auto rank = std::ranges::find(hot, currentInstruction()) - hot.begin();
    const bool isOnOne = rank < countOf(hot);
    m_selection.goToInstruction(hot[isOnOne ? (rank + countOf(hot) + static_cast<int>(direction)) % countOf(hot) : 0]);
}

int ListingView::rowCount() const
{
    return m_table ? m_table->rowCount() : 0;
}

QString ListingView::selectionText() const
{
    return m_table ? rowsAsText(*m_table, selectedRows()) : QString();
}

void ListingView::find(const QString& query, Direction direction, bool skipsCurrent)
{
    if (!m_listing)
        return;
    const int start = currentInstruction() + (skipsCurrent ? static_cast<int>(direction) : 0);
    Match match = Match::None;
    const auto found = findAround(m_listing->compilation().all().size(), start, direction, [&](int index) {
        match = matchOf(*m_table, 0, index, query);
        return match != Match::None;
    });
    if (found)
        showCursor({m_listing, {*found, *found + 1}, *found});
    Q_EMIT searched(match);
}

double ListingView::contentWidth() const
{
    if (!m_table)
        return 0;
    const ColumnLayout layout(m_table->columns(), appearance());
    const bool needsWholeComments = options().preferences().showsAllComments || !searchText().isEmpty();
    return needsWholeComments ? layout.width() : layout.widthWithShortComments;
}

double ListingView::endOfMatch(int row) const
{
    return RowPainter::endOfMatch(*m_table, row, appearance(), searchText());
}

double ListingView::pinnedWidth() const
{
    return m_table ? ColumnLayout(m_table->columns(), appearance()).pinnedWidth : 0;
}

int ListingView::headerHeight() const
{
    return RowPainter::headerHeight(appearance());
}

void ListingView::paintHeader(QPainter& painter)
{
    RowPainter(painter, *m_table, appearance(), paintedWidth()).paintHeader();
}

void ListingView::paintRows(QPainter& painter, IndexRange rows)
{
    Highlights highlights{
        .selectedRows = selectedRows(), .arrows = m_hovered, .searchText = searchText(), .litRegister = m_litRegister};
    if (countOf(m_selection.emphasised()) == m_listing->compilation().all().size())
        highlights.emphasised = &m_selection.emphasised();
    if (m_listing->code().graph.jumpTarget(currentInstruction()) &&
        m_table->ref(currentRow()).kind == RowKind::Instruction)
        highlights.arrows.rows.push_back(currentRow());
    RowPainter(painter, *m_table, appearance(), paintedWidth(), horizontalScrollBar()->value())
        .paintRows(rows, highlights);
}

void ListingView::mousePressEvent(QMouseEvent* event)
{
    const bool isPlainClick = event->button() == Qt::LeftButton && event->modifiers() == Qt::NoModifier;
    const auto link = isPlainClick ? linkAt(event->position()) : std::nullopt;
    const auto row = rowAt(event->position());
    const bool isOnFold = isPlainClick && row && m_table->ref(*row).kind == RowKind::Fold;
    if (isPlainClick)
        m_litRegister = registerAt(event->position());
    RowView::mousePressEvent(event);
    m_pressWasUsed = link || isOnFold;
    if (link)
        m_selection.goToInstruction(*link);
    else if (isOnFold)
        activate(*row);
}

void ListingView::mouseMoveEvent(QMouseEvent* event)
{
    if (!m_pressWasUsed)
        RowView::mouseMoveEvent(event);
    hover(event->position());
}

void ListingView::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (!m_pressWasUsed)
        RowView::mouseDoubleClickEvent(event);
    m_pressWasUsed = true;
}

bool ListingView::viewportEvent(QEvent* event)
{
    if (event->type() == QEvent::Leave)
        hover(std::nullopt);
    return RowView::viewportEvent(event);
}

QString ListingView::toolTipAt(QPointF point) const
{
    if (m_table && point.y() < headerHeight())
        return describeColumns(*m_table);
    const auto row = rowAt(point);
    return row && m_table->ref(*row).kind == RowKind::Instruction
               ? describeInstruction(*m_listing, m_table->ref(*row).instructions.begin)
               : QString();
}

int ListingView::currentInstruction() const
{
    return m_table->ref(currentRow()).instructions.begin;
}

void ListingView::planAgain()
{
    if (!m_table)
        return;
    const Cursor cursor = m_selection.cursor();
    plan(currentInstruction(), offsetOfCurrentRow());
    select(cursor.listing == m_listing ? m_table->rowOf(cursor.anchor()) : currentRow(), currentRow());
}

void ListingView::plan(int instruction, int offset)
{
    RowOptions rows = options().preferences().listingOptions();
    rows.unfolded = m_unfolded;
    rows.notes = m_notebook.all();
    m_hovered = {};
    m_table = std::make_unique<const RowTable>(m_listing, rows);
    resetRows(m_table->rowOf(instruction), offset);
    markStrip();
}

void ListingView::markStrip()
{
    std::vector<ScrollStrip::Mark> marks;
    for (int row = 0; row < rowCount(); ++row) {
        if (const auto intensity = m_table->intensityAt(row))
            marks.push_back({row, *intensity, appearance().theme.heat(*intensity)});
    }
    strip().setMarks(std::move(marks), headerHeight());
}

void ListingView::activate(int row)
{
    const RowRef ref = m_table->ref(row);
    if (ref.kind == RowKind::Fold) {
        m_unfolded.insert(ref.instructions.begin);
        plan(ref.instructions.begin, offsetOfCurrentRow());
        publishCursor();
    } else if (ref.kind == RowKind::Note) {
        Q_EMIT noteActivated();
    } else if (const auto target = m_listing->code().graph.jumpTarget(ref.instructions.begin);
               target && ref.kind == RowKind::Instruction) {
        m_selection.goToInstruction(*target);
    }
}

void ListingView::publishCursor()
{
    const IndexRange rows = selectedRows();
    m_selection.setCursor({m_listing,
                           {m_table->ref(rows.begin).instructions.begin, m_table->ref(rows.last()).instructions.end},
                           currentInstruction()});
}

const ArrowBundle* ListingView::bundleAt(QPointF point) const
{
    const auto row = rowAt(point);
    if (!row)
        return nullptr;
    const ColumnLayout layout(m_table->columns(), appearance());
    const int lane = qRound((layout.laneX(0) - toContent(point).x()) / layout.laneWidth);
    if (lane < 0 || lane >= countOf(m_table->lanes()))
        return nullptr;
    const auto bundles = m_table->bundlesIn(lane, {*row, *row + 1});
    return bundles.empty() ? nullptr : &bundles.front();
}

std::optional<int> ListingView::linkAt(QPointF point) const
{
    const auto row = rowAt(point);
    if (!row)
        return std::nullopt;
    if (const ArrowBundle* bundle = bundleAt(point))
        return m_table->ref(*row == bundle->target ? bundle->sources.back().position : bundle->target)
            .instructions.begin;
    const RowRef& ref = m_table->ref(*row);
    const auto target = m_listing->code().graph.jumpTarget(ref.instructions.begin);
    if (!target || ref.kind != RowKind::Instruction)
        return std::nullopt;
    const Spans spans = codeSpans(*m_listing, ref.instructions.begin);
    const double end =
        ColumnLayout(m_table->columns(), appearance()).code.left + appearance().widthOf(countOf(textOf(spans)));
    const double x = toContent(point).x();
    return x >= end - appearance().widthOf(countOf(spans.back().text) + 1) && x < end + appearance().widthOf(1)
               ? target
               : std::nullopt;
}

std::optional<Register> ListingView::registerAt(QPointF point) const
{
    const auto row = rowAt(point);
    if (!row || m_table->ref(*row).kind != RowKind::Instruction)
        return std::nullopt;
    const int column = qFloor((toContent(point).x() - ColumnLayout(m_table->columns(), appearance()).code.left) /
                              appearance().characterWidth);
    for (const RegisterUse& use : registersOf(*m_listing, m_table->ref(*row).instructions.begin)) {
        if (use.text.contains(column))
            return use.reg;
    }
    return std::nullopt;
}

void ListingView::hover(std::optional<QPointF> point)
{
    const auto row = point ? rowAt(*point) : std::nullopt;
    LitArrows lit{.bundle = point ? bundleAt(*point) : nullptr};
    if (row && !lit.bundle)
        lit.rows = {*row};
    const bool isClickable = point && row && (linkAt(*point) || m_table->ref(*row).kind == RowKind::Fold);
    viewport()->setCursor(isClickable ? Qt::PointingHandCursor : Qt::ArrowCursor);
    if (lit.rows != m_hovered.rows || lit.bundle != m_hovered.bundle) {
        m_hovered = std::move(lit);
        viewport()->update();
    }
}

} // namespace asmheat
