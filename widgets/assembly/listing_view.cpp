#include "widgets/assembly/listing_view.h"

#include "core/output/text_rows.h"
#include "core/rows/instruction_spans.h"
#include "core/rows/legend.h"
#include "core/wording/descriptions.h"

#include <QPainter>
#include <QScrollBar>
#include <QtEvents>

#include <utility>

namespace asmheat {

ListingView::ListingView(Selection& selection, ViewOptions& options, const Notebook& notebook, QWidget* parent)
    : FoldingView(options, notebook, parent)
    , m_selection(selection)
{
    setAccessibleName(tr("Assembly listing"));

    connect(this, &RowView::selectionChanged, this, &ListingView::publishCursor);
    connect(&selection, &Selection::emphasisChanged, viewport(), qOverload<>(&QWidget::update));
}

void ListingView::showCursor(const Cursor& cursor)
{
    if (!cursor.listing) {
        m_tracer.reset();
        m_listing = nullptr;
        m_table = nullptr;
        m_hovered = {};
        resetRows(0, 0);
        return;
    }
    // A reloaded log must not move the row that the user is reading.
    const bool isReload =
        m_listing && m_listing != cursor.listing &&
        m_listing->code().addressOf(currentPosition()) == cursor.listing->code().addressOf(cursor.current);
    const int offset = offsetOfCurrentRow();
    const bool isNew = std::exchange(m_listing, cursor.listing) != cursor.listing;
    if (isNew)
        m_tracer.emplace(m_listing->code());
    if (isNew && !isReload)
        closeFolds();
    if (isNew || isFold(rowOf(cursor.current)))
        unfold(cursor.current, isReload ? offset : -1);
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
    for (const RegisterUse& use : m_table ? registersOf(*m_listing, currentPosition()) : std::vector<RegisterUse>()) {
        if (std::ranges::none_of(registers, [&use](const Register& each) { return each.aliases(use.reg); }))
            registers.push_back(use.reg);
    }
    const auto lit = std::ranges::find_if(
        registers, [this](const Register& each) { return m_litRegister && each.aliases(*m_litRegister); });
    const auto next = lit == registers.end() ? registers.begin() : lit + 1;
    m_litRegister = next == registers.end() ? std::nullopt : std::optional(*next);
    viewport()->update();
}

void ListingView::markChain()
{
    const auto chain = m_listing->chainAt(currentPosition());
    std::vector<bool> marked(chain.empty() ? 0 : positionCount());
    for (const int index : chain)
        marked[index] = true;
    m_selection.emphasise(std::move(marked));
}

void ListingView::goToHot(Direction direction)
{
    const std::vector<int> hot = m_listing ? hotInstructions(m_listing->compilation()) : std::vector<int>();
    if (hot.empty())
        return;
    const auto rank = indexOf(hot, currentPosition());
    m_selection.goToInstruction(hot[rank ? (*rank + countOf(hot) + static_cast<int>(direction)) % countOf(hot) : 0]);
}

int ListingView::rowCount() const
{
    return m_table ? m_table->rowCount() : 0;
}

QString ListingView::selectionText() const
{
    return m_table ? rowsAsText(*m_table, selectedRows()) : QString();
}

void ListingView::makeRows(const RowOptions& options)
{
    m_hovered = {};
    m_table = std::make_unique<const RowTable>(m_listing, options);
}

Match ListingView::matchAt(int position, const QString& query) const
{
    return matchOf(*m_table, 0, position, query);
}

std::optional<ScrollStrip::Mark> ListingView::markAt(int row) const
{
    return m_table->intensityAt(row).transform(
        [&](double intensity) { return ScrollStrip::Mark{row, intensity, appearance().theme.heat(intensity)}; });
}

void ListingView::follow(int row)
{
    const RowKind kind = m_table->ref(row).kind;
    if (kind == RowKind::Note)
        Q_EMIT noteActivated();
    else if (kind == RowKind::LoopTitle)
        markChain();
    else if (const auto target = destinationOf(row))
        m_selection.goTo(*target);
}

double ListingView::contentWidth() const
{
    if (!m_table)
        return 0;
    const bool needsWholeComments = options().preferences().showsAllComments || !searchText().isEmpty();
    return needsWholeComments ? columnLayout().width() : columnLayout().widthWithShortComments;
}

double ListingView::endOfMatch(int row) const
{
    return RowPainter::endOfMatch(*m_table, row, appearance(), searchText());
}

double ListingView::pinnedWidth() const
{
    return m_table ? columnLayout().pinnedWidth : 0;
}

void ListingView::paintHeader(QPainter& painter)
{
    RowPainter(painter, *m_table, appearance(), paintedWidth()).paintHeader();
}

void ListingView::paintRows(QPainter& painter, IndexRange rows)
{
    Highlights highlights{.selectedRows = selectedRows(),
                          .arrows = m_hovered,
                          .searchText = searchText(),
                          .litRegister = m_litRegister,
                          .flow = m_flow};
    if (countOf(m_selection.emphasised()) == positionCount())
        highlights.emphasised = &m_selection.emphasised();
    if (instructionAt(currentRow()) && m_listing->code().graph.jumpTarget(currentPosition()))
        highlights.arrows.rows.push_back(currentRow());
    RowPainter(painter, *m_table, appearance(), paintedWidth(), horizontalScrollBar()->value())
        .paintRows(rows, highlights);
}

void ListingView::mousePressEvent(QMouseEvent* event)
{
    const bool isPlainClick = event->button() == Qt::LeftButton && event->modifiers() == Qt::NoModifier;
    const auto link = isPlainClick ? linkAt(event->position()) : std::nullopt;
    const auto row = rowAt(event->position());
    const bool isOnFold = isPlainClick && row && isFold(*row);
    if (isPlainClick)
        m_litRegister = registerAt(event->position());
    RowView::mousePressEvent(event);
    m_pressWasUsed = link || isOnFold;
    if (link)
        m_selection.goTo(*link);
    else if (isOnFold)
        activate(*row);
}

void ListingView::mouseMoveEvent(QMouseEvent* event)
{
    if (!m_pressWasUsed)
        RowView::mouseMoveEvent(event);
}

void ListingView::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (!m_pressWasUsed)
        RowView::mouseDoubleClickEvent(event);
    m_pressWasUsed = true;
}

QString ListingView::toolTipAt(QPointF point) const
{
    if (m_table && point.y() < headerHeight())
        return describeColumns(*m_table);
    const auto instruction = instructionAt(rowAt(point));
    return instruction ? describeInstruction(*m_listing, *instruction) : QString();
}

std::optional<Place> ListingView::destinationOf(int row) const
{
    return instructionAt(row).and_then([this](int instruction) { return m_listing->destinationOf(instruction); });
}

void ListingView::publishCursor()
{
    const IndexRange rows = selectedRows();
    m_flow = rows.size() == 1 && instructionAt(rows.begin) ? m_tracer->flowAt(currentPosition()) : ValueFlow();
    m_selection.setCursor(
        {m_listing, {positionsAt(rows.begin).begin, positionsAt(rows.last()).end}, currentPosition()});
}

const ArrowBundle* ListingView::bundleAt(QPointF point) const
{
    const auto row = rowAt(point);
    if (!row)
        return nullptr;
    const ColumnLayout layout = columnLayout();
    const int lane = qRound((layout.laneX(0) - toContent(point).x()) / layout.laneWidth);
    if (lane < 0 || lane >= countOf(m_table->lanes()))
        return nullptr;
    const auto bundles = m_table->bundlesIn(lane, {*row, *row + 1});
    return bundles.empty() ? nullptr : &bundles.front();
}

std::optional<Place> ListingView::linkAt(QPointF point) const
{
    const auto row = rowAt(point);
    if (!row)
        return std::nullopt;
    if (const ArrowBundle* bundle = bundleAt(point))
        return m_listing->placeOf(
            positionsAt(*row == bundle->target ? bundle->sources.back().position : bundle->target).begin);
    const auto target = destinationOf(*row);
    if (!target)
        return std::nullopt;
    const Spans spans = codeSpans(*m_listing, positionsAt(*row).begin);
    const double end = columnLayout().code.left + appearance().widthOf(countOf(textOf(spans)));
    const double x = toContent(point).x();
    return x >= end - appearance().widthOf(countOf(spans.back().text) + 1) && x < end + appearance().widthOf(1)
               ? target
               : std::nullopt;
}

std::optional<Register> ListingView::registerAt(QPointF point) const
{
    const auto instruction = instructionAt(rowAt(point));
    if (!instruction)
        return std::nullopt;
    const int column = qFloor((toContent(point).x() - columnLayout().code.left) / appearance().characterWidth);
    for (const RegisterUse& use : registersOf(*m_listing, *instruction)) {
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
    const bool isClickable = point && row && (linkAt(*point) || isFold(*row));
    viewport()->setCursor(isClickable ? Qt::PointingHandCursor : Qt::ArrowCursor);
    if (lit.rows != m_hovered.rows || lit.bundle != m_hovered.bundle) {
        m_hovered = std::move(lit);
        viewport()->update();
    }
}

} // namespace asmheat
