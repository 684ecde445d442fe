#include "core/rows/row_table.h"

#include "core/read/jmh/comments.h"
#include "core/rows/instruction_spans.h"
#include "core/support/text.h"
#include "core/wording/descriptions.h"
#include "core/wording/names.h"

namespace asmheat {

namespace {

Row remarkRow(RowKind kind, const Remark& remark)
{
    return {.kind = kind, .code = {{remark.isComment ? Style::Comment : Style::Marker, unescaped(remark.text)}}};
}

Row loopRow(const Listing& listing, const Loop& loop, const HeatFormat& format, bool isSide)
{
    const Heat heat = listing.code().heatOf(loop);
    const QString facts = isSide ? dotted({loopLayoutText(factsOf(listing.code(), loop)), format.amount(valueOf(heat))})
                                 : dotted({counted(loop.instructionCount, u"instruction"), format.phrases(heat),
                                           format.shareRatioPhrase(heat)});
    return {.kind = RowKind::LoopTitle,
            .startsBlock = true,
            .code = {{Style::Label, listing.loopName(loop)}, {Style::Comment, u" · "_s + facts}}};
}

QString firstEventPhrase(const Listing& listing, IndexRange instructions, const HeatFormat& format)
{
    Heat heat = listing.compilation().heat.sum(instructions);
    heat.resize(std::min<std::size_t>(heat.size(), 1));
    return format.phrases(heat);
}

Row titleRow(const Listing& listing, const HeatFormat& format)
{
    const Origin& origin = listing.compilation().origin;
    const QString facts =
        dotted({compilerBadge(origin), firstEventPhrase(listing, listing.compilation().all(), format)});
    return {.kind = RowKind::Title, .code = {{Style::Label, regionTitle(origin)}, {Style::Comment, u"  "_s + facts}}};
}

Row foldRow(const Listing& listing, const RowRef& fold, const HeatFormat& format)
{
    const auto reason = static_cast<FoldReason>(fold.detail);
    QString text =
        counted(fold.instructions.size(), reason == FoldReason::Identical ? u"identical instruction" : u"instruction");
    if (reason != FoldReason::Identical)
        text += reason == FoldReason::Cold ? u" folded"_s : u" not in the other log"_s;
    return {.kind = RowKind::Fold,
            .code = {{Style::Comment, dotted({text, firstEventPhrase(listing, fold.instructions, format)})}}};
}

Row gapRow(const Listing& listing, int instruction)
{
    const Address bytes = listing.code().addressOf(instruction) - listing.code().addressOf(instruction - 1);
    const QString text = u"not in the log: under %1"_s.arg(counted(static_cast<std::int64_t>(bytes), u"byte"));
    return {.kind = RowKind::Gap, .code = {{Style::Comment, text}}};
}

TablePlan planOf(const ListingPtr& listing, const RowOptions& options)
{
    constexpr int noteWidth = 96;
    const Annotations annotations(notesOf(options.notes, listing->fork().log), *listing, noteWidth);
    return {{listing}, {annotations}, planRows(*listing, annotations, options)};
}

void widen(Column& column, const QString& text)
{
    column.width = std::max(column.width, countOf(text));
}

} // namespace

RowTable::RowTable(TablePlan plan, const ForkRef& fork, const RowOptions& options)
    : m_plan(std::move(plan))
    , m_format(fork, options.unit)
    , m_showsAllComments(options.showsAllComments && !m_plan.isSide)
    , m_shown(options.columns)
{
    indexRows();
    if (m_shown.arrows)
        placeArrows();
    measureColumns();
    hideColumns();
}

RowTable::RowTable(const ListingPtr& listing, const RowOptions& options)
    : RowTable(planOf(listing, options), listing->fork(), options)
{
}

Row RowTable::row(int index) const
{
    const RowRef& at = ref(index);
    if (at.kind == RowKind::Blank)
        return {.kind = at.kind};
    const Listing& listing = listingAt(index);
    const Instruction& instruction = listing.compilation().instructions[at.instructions.begin];
    switch (at.kind) {
    case RowKind::Instruction: {
        Row row = instructionRow(index);
        row.startsBlock = row.startsBlock && index > 0 && ref(index - 1).kind != RowKind::LoopTitle &&
                          ref(index - 1).kind != RowKind::Note;
        return row;
    }
    case RowKind::Comment:
        return {.kind = at.kind, .java = {{Style::Comment, unescaped(commentLines(instruction)[at.detail])}}};
    case RowKind::Remark: return remarkRow(at.kind, remarksIn(instruction.preamble)[at.detail]);
    case RowKind::Trailer: return remarkRow(at.kind, remarksIn(listing.compilation().trailer)[at.detail]);
    case RowKind::LoopTitle: return loopRow(listing, listing.code().forest.loops[at.detail], m_format, m_plan.isSide);
    case RowKind::Note: return {.kind = at.kind, .isNoted = true, .code = {{Style::Plain, noteAt(index).text}}};
    case RowKind::Fold: return foldRow(listing, at, m_format);
    case RowKind::Gap: return gapRow(listing, at.instructions.begin);
    case RowKind::Title: return titleRow(listing, m_format);
    case RowKind::Blank: break;
    }
    return {};
}

Row RowTable::instructionRow(int index) const
{
    const Listing& listing = listingAt(index);
    const int instruction = ref(index).instructions.begin;
    const MachineCode& code = listing.code();
    const Instruction& printed = code.compilation.instructions[instruction];
    const auto target = code.graph.jumpTarget(instruction);
    const bool leavesExcerpt = target && rowOf(*target, ref(index).listing) < 0;
    Row row{.isNoted = m_plan.annotations[ref(index).listing].covers(instruction),
            .shortArrow = m_shown.arrows ? listing.shortArrowOf(instruction, leavesExcerpt) : ShortArrow::None,
            .heat = std::vector<HeatCell>(m_format.events()),
            .address = listing.shortAddress(printed.address),
            .label = listing.labelOf(instruction),
            .code = codeSpans(listing, instruction,
                              m_plan.differingParts ? m_plan.differingParts(index) : std::vector<std::string_view>()),
            .what = tagOf(listing, instruction)};
    for (const int event : indicesOf(row.heat)) {
        if (const auto value = code.compilation.heat.at(instruction, event)) {
            const QString doubt = printed.heatUncertain ? u"?"_s : QString();
            row.heat[event] = {doubt + m_format.number(*value, event), m_format.intensity(*value, event),
                               m_format.isTooSmallToTrust(*value, event)};
        }
    }

    const IndexRange block = code.graph.blocks[code.graph.blockOfInstruction[instruction]].instructions;
    row.startsBlock = block.begin == instruction;
    if (row.startsBlock && m_format.events() > 0) {
        const Heat heat = code.compilation.heat.sum(block);
        if (const auto value = heat.front())
            row.blockHeat = m_format.number(*value);
        if (const auto ratio = m_format.scale().cycleToInstructionShare(heat))
            row.blockRatio = fixed(*ratio, 2) + u'×';
    }

    if (!m_showsAllComments) {
        row.java = javaSpans(listing, instruction);
        // Half a window has room for the method and bytecode, but not for the constants after them.
        row.java.resize(m_plan.isSide ? std::min<std::size_t>(row.java.size(), 2) : row.java.size());
    } else {
        const auto comments = commentLines(printed);
        const QString aside = toText(code.operations[instruction].aside).simplified();
        row.java = {
            {Style::Comment, (aside + u' ' + (comments.empty() ? QString() : unescaped(comments.front()))).trimmed()}};
    }
    return row;
}

std::optional<double> RowTable::intensityAt(int row) const
{
    if (ref(row).kind != RowKind::Instruction)
        return std::nullopt;
    return listingAt(row).compilation().heat.at(ref(row).instructions.begin, 0).transform([this](double value) {
        return m_format.intensity(value);
    });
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

void RowTable::measureColumns()
{
    // A sample is enough: a longer instruction only pushes its own comment to the right.
    constexpr int measuredRows = 1000;
    constexpr int widestCode = 48;
    constexpr int narrowestHeat = 6;
    constexpr int widestTag = 19;

    m_columns = {.lanes = countOf(m_lanes),
                 .address = {u"Address"_s},
                 .code = {u"Instruction"_s},
                 .what = {u"What"_s},
                 .java = {m_showsAllComments ? u"Comments"_s : u"Java"_s}};
    for (int event = 0; event < m_format.events(); ++event)
        m_columns.heat.push_back({m_format.title(event), narrowestHeat});
    if (m_format.events() > 0)
        m_columns.blockHeat = {u"block"_s, 5};
    if (m_format.scale().hasCyclesAndInstructions())
        m_columns.blockRatio = {u"cyc:ins"_s, 5};

    for (const ListingPtr& listing : m_plan.listings) {
        m_columns.label.width = std::max(m_columns.label.width, listing->longestLabel());
        const Heat total = listing->compilation().heat.sum(listing->compilation().all());
        for (const int event : indicesOf(m_columns.heat))
            widen(m_columns.heat[event], m_format.number(valueOf(total, event), event));
        if (m_format.events() > 0)
            widen(m_columns.blockHeat, m_format.number(valueOf(total)));
    }
    for (const int index : indicesOf(m_plan.rows) | std::views::stride(1 + rowCount() / measuredRows)) {
        if (ref(index).kind != RowKind::Instruction && ref(index).kind != RowKind::Comment)
            continue;
        const Row sample = row(index);
        widen(m_columns.address, sample.address);
        widen(m_columns.code, textOf(sample.code).left(widestCode));
        // A trap's reason is long, and is on code that never runs.
        widen(m_columns.what, sample.what.shown().left(widestTag));
        widen(m_columns.java, textOf(sample.java));
    }
}

void RowTable::hideColumns()
{
    if (!m_shown.heat)
        m_columns.heat.clear();
    if (!m_shown.block || m_plan.isSide)
        m_columns.blockHeat = m_columns.blockRatio = {};
    if (!m_shown.address)
        m_columns.address = {};
    if (!m_shown.what)
        m_columns.what = {};
    if (!m_shown.java)
        m_columns.java = {};
    if (m_plan.isSide) {
        m_columns.heat.resize(std::min<std::size_t>(m_columns.heat.size(), 1));
        for (Column& column : m_columns.heat)
            column.title = m_format.unitText(0);
        m_columns.address.title.clear();
    }
}

} // namespace asmheat
