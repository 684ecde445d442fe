#include "core/rows/row_table.h"

#include "core/read/jmh/comments.h"
#include "core/support/text.h"
#include "core/wording/call_text.h"
#include "core/wording/descriptions.h"
#include "core/wording/names.h"

namespace asmheat {

namespace {

Spans remarkText(const Remark& remark)
{
    return {{remark.isComment ? Style::Comment : Style::Muted, unescaped(remark.text)}};
}

Spans loopText(const Listing& listing, int index, const HeatFormat& format, bool isSide)
{
    const Loop& loop = listing.code().forest.loops[index];
    const Heat heat = listing.code().heatOf(loop);
    const JavaLoop& java = listing.profiled().javaLoops[index];
    const QString origin = java.line ? lineText(*listing.fork().log, *java.line) : QString();
    const QString facts =
        isSide ? dotted({loopLayoutText(listing.boundsOf(loop).facts), format.amount(valueOf(heat))})
               : dotted({counted(loop.instructionCount, u"instruction"),
                         listing.code().unprintedHeadOf(loop) ? u"head not printed"_s : QString(), format.phrases(heat),
                         loopBoundsText(listing, loop), format.shareRatioPhrase(heat)});
    return {{Style::Label, listing.loopName(loop)}, {Style::Comment, u" · "_s + dotted({origin, facts})}};
}

QString firstEventPhrase(const Listing& listing, IndexRange instructions, const HeatFormat& format)
{
    Heat heat = listing.compilation().heat.sum(instructions);
    heat.resize(std::min<std::size_t>(heat.size(), 1));
    return format.phrases(heat);
}

Spans titleText(const Listing& listing, const HeatFormat& format)
{
    const Origin& origin = listing.compilation().origin;
    const QString facts =
        dotted({tierBadge(origin.tier), firstEventPhrase(listing, listing.compilation().all(), format)});
    return {{Style::Label, regionTitle(origin)}, {Style::Comment, u"  "_s + facts}};
}

Spans foldText(const Listing& listing, const RowRef& fold, const HeatFormat& format)
{
    const auto reason = static_cast<FoldReason>(fold.detail);
    QString text =
        counted(fold.instructions.size(), reason == FoldReason::Identical ? u"identical instruction" : u"instruction");
    if (reason != FoldReason::Identical)
        text += reason == FoldReason::Cold ? u" folded"_s : u" not in the other log"_s;
    return {{Style::Comment, dotted({text, firstEventPhrase(listing, fold.instructions, format)})}};
}

Spans gapText(const Listing& listing, int instruction)
{
    const Address bytes = listing.code().addressOf(instruction) - listing.code().addressOf(instruction - 1);
    return {{Style::Comment, u"not in the log: under %1"_s.arg(counted(static_cast<std::int64_t>(bytes), u"byte"))}};
}

TablePlan planOf(const ListingPtr& listing, const RowOptions& options)
{
    const int noteWidth = options.isNarrow ? 48 : 80;
    const Annotations annotations(notesOf(options.notes, listing->fork().log), *listing, noteWidth);
    return {{listing}, {annotations}, planRows(*listing, annotations, options)};
}

} // namespace

RowTable::RowTable(TablePlan plan, HeatFormat format, const RowOptions& options)
    : m_plan(std::move(plan))
    , m_format(std::move(format))
    , m_showsAllComments(options.showsAllComments && !m_plan.isSide)
    , m_columns{.isNarrow = options.isNarrow || m_plan.isSide}
{
    indexRows();
    addColumns(options.hiddenColumns);
    if (m_columns[ColumnStyle::Arrows].width > 0)
        placeArrows();
    measureColumns();
}

RowTable::RowTable(const ListingPtr& listing, const RowOptions& options)
    : RowTable(planOf(listing, options), HeatFormat(listing->fork(), options.unit), options)
{
}

Row RowTable::row(int index) const
{
    const RowRef& at = ref(index);
    if (at.kind == RowKind::Instruction)
        return instructionRow(index);
    Row row{.kind = at.kind,
            .startsBlock = at.kind == RowKind::LoopTitle,
            .isNoted = at.kind == RowKind::Note,
            .cells = std::vector<RowCell>(m_columns.all.size())};
    (at.kind == RowKind::Comment ? row.cells[m_columns.indexOf(ColumnStyle::Prose)].spans : row.text) =
        textOfRow(index);
    return row;
}

Spans RowTable::textOfRow(int index) const
{
    const RowRef& at = ref(index);
    if (at.kind == RowKind::Blank)
        return {};
    const Listing& listing = listingAt(index);
    const Instruction& instruction = listing.compilation().instructions[at.instructions.begin];
    switch (at.kind) {
    case RowKind::Comment: return {{Style::Comment, unescaped(commentLines(instruction)[at.detail])}};
    case RowKind::Remark: return remarkText(remarksIn(instruction.preamble)[at.detail]);
    case RowKind::Trailer: return remarkText(remarksIn(listing.compilation().trailer)[at.detail]);
    case RowKind::LoopTitle: return loopText(listing, at.detail, m_format, m_plan.isSide);
    case RowKind::Note: return {{Style::Plain, noteAt(index).text}};
    case RowKind::Fold: return foldText(listing, at, m_format);
    case RowKind::Gap: return gapText(listing, at.instructions.begin);
    case RowKind::Title: return titleText(listing, m_format);
    case RowKind::Instruction:
    case RowKind::Blank: break;
    }
    return {};
}

Row RowTable::instructionRow(int index) const
{
    const Listing& listing = listingAt(index);
    const int instruction = ref(index).instructions.begin;
    const FlowGraph& graph = listing.code().graph;
    const auto target = graph.jumpTarget(instruction);
    const bool leavesExcerpt = target && rowOf(*target, ref(index).listing) < 0;
    const bool hasHeading =
        index == 0 || ref(index - 1).kind == RowKind::LoopTitle || ref(index - 1).kind == RowKind::Note;
    Row row{.startsBlock = !hasHeading && graph.startsBlock(instruction),
            .isNoted = m_plan.annotations[ref(index).listing].covers(instruction)};
    if (m_columns[ColumnStyle::Arrows].width > 0)
        row.shortArrow = listing.shortArrowOf(instruction, leavesExcerpt);
    row.cells.reserve(m_columns.all.size());
    for (const Column& column : m_columns.all)
        row.cells.push_back(column.cell ? column.cell(listing, instruction, index) : RowCell());
    return row;
}

std::optional<double> RowTable::intensityAt(int row) const
{
    return instructionAt(row)
        .and_then([&](int instruction) { return listingAt(row).compilation().heat.at(instruction, 0); })
        .transform([this](double value) { return m_format.intensity(value); });
}

std::span<const ArrowBundle> RowTable::bundlesIn(int lane, IndexRange rows) const
{
    const auto& bundles = m_lanes[lane];
    const auto first = std::ranges::lower_bound(bundles, rows.begin, {}, &ArrowBundle::bottom);
    return {first, std::ranges::lower_bound(first, bundles.end(), rows.end, {}, &ArrowBundle::top)};
}

void RowTable::indexRows()
{
    for (const ListingPtr& listing : m_plan.listings)
        m_rowOfInstruction.emplace_back(listing->compilation().instructions.size(), -1);
    for (const int row : indicesOf(m_plan.rows)) {
        const RowRef& at = m_plan.rows[row];
        if (at.kind != RowKind::Instruction && at.kind != RowKind::Fold)
            continue;
        for (const int instruction : at.instructions.indices())
            m_rowOfInstruction[at.listing][instruction] = row;
    }
}

ArrowBundle RowTable::placedOnRows(const ArrowBundle& bundle, int listing) const
{
    ArrowBundle placed{.target = rowOf(bundle.target, listing)};
    for (const auto [position, isBackEdge] : bundle.sources) {
        // A jump within one fold, or with an end outside an excerpt, has no arrow.
        const int row = rowOf(position, listing);
        if (row >= 0 && placed.target >= 0 && (row != placed.target || position == bundle.target))
            placed.sources.push_back({row, isBackEdge});
    }
    return placed;
}

void RowTable::placeArrows()
{
    for (const int index : indicesOf(m_plan.listings)) {
        const Lanes& lanes = m_plan.listings[index]->lanes();
        m_lanes.resize(std::max(m_lanes.size(), lanes.size()));
        for (const int lane : indicesOf(lanes)) {
            for (const ArrowBundle& bundle : lanes[lane]) {
                if (ArrowBundle placed = placedOnRows(bundle, index); !placed.sources.empty())
                    m_lanes[lane].push_back(std::move(placed));
            }
        }
    }
    std::erase_if(m_lanes, [](const auto& lane) { return lane.empty(); });
}

void RowTable::addColumns(const HiddenColumns& hidden)
{
    for (const ColumnGroup& group : columnGroups()) {
        for (Column& column : group.columnsIn(*this)) {
            if (hidden.contains(&group))
                column.width = column.widest = 0;
            m_columns.all.push_back(std::move(column));
        }
    }
    std::erase_if(m_columns.all,
                  [](const Column& column) { return column.style < ColumnStyle::Arrows && column.width == 0; });
    std::ranges::stable_sort(m_columns.all, {}, &Column::style);
}

void RowTable::measureColumns()
{
    constexpr int measuredRows = 1000;
    m_columns.lanes = countOf(m_lanes);
    for (const int index : indicesOf(m_plan.rows) | std::views::stride(1 + rowCount() / measuredRows)) {
        if (ref(index).kind != RowKind::Instruction && ref(index).kind != RowKind::Comment)
            continue;
        const Row sample = row(index);
        for (auto [column, cell] : std::views::zip(m_columns.all, sample.cells)) {
            const QString text = column.style == ColumnStyle::Tag ? cell.tagText() : cell.text();
            column.width = std::max(column.width, std::min(countOf(text), column.widest));
        }
    }
}

} // namespace asmheat
