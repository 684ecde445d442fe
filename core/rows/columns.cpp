#include "core/rows/columns.h"

#include "core/rows/instruction_spans.h"
#include "core/rows/row_table.h"
#include "core/support/text.h"
#include "core/wording/names.h"

namespace asmheat {

namespace {

constexpr int unlimited = std::numeric_limits<int>::max();

RowCell plainCell(const QString& text, Style style = Style::Plain)
{
    return {{{style, text}}};
}

/// Enough for the sum of any listing.
int widthOfHeat(const RowTable& table, int event, int least)
{
    for (const ListingPtr& listing : table.listings()) {
        const Heat total = listing->compilation().heat.sum(listing->compilation().all());
        least = std::max(least, countOf(table.format().number(valueOf(total, event), event)));
    }
    return least;
}

std::vector<Column> heatColumns(const RowTable& table)
{
    const HeatFormat& format = table.format();
    const Report& report = format.scale().report();
    std::vector<Column> columns;
    for (const int event : indicesOf(report.events) | std::views::take(table.isSide() ? 1 : format.events())) {
        const auto cell = [&format, event](const Listing& listing, int instruction, int /*row*/) {
            const auto value = listing.compilation().heat.at(instruction, event);
            const QString doubt = listing.compilation().instructions[instruction].heatUncertain ? u"?"_s : QString();
            return value ? RowCell{{{Style::Plain, doubt + format.number(*value, event)}},
                                   format.intensity(*value, event),
                                   format.isTooSmallToTrust(*value, event)}
                         : RowCell();
        };
        const auto samples = report.events[event].samples;
        columns.push_back({.style = ColumnStyle::HeatFigure,
                           .title = table.isSide() || (table.isNarrow() && format.events() == 1)
                                        ? format.unitText(event)
                                        : format.title(event),
                           .help = u"the instruction's part of %1 %2"_s.arg(
                               samples ? counted(*samples, u"sample") + u" of"_s : u"all"_s, eventName(report, event)),
                           .width = widthOfHeat(table, event, 6),
                           .suffix = format.unitOf(event) == Unit::Percent ? u"%"_s : QString(),
                           .cell = cell});
    }
    return columns;
}

std::vector<Column> blockColumns(const RowTable& table)
{
    const HeatFormat& format = table.format();
    const auto onFirstRow = [](auto figureOf) {
        return [figureOf](const Listing& listing, int instruction, int /*row*/) {
            const IndexRange block = listing.code().graph.blockAt(instruction).instructions;
            const auto figure =
                block.begin == instruction ? figureOf(listing.compilation().heat.sum(block)) : std::nullopt;
            return figure ? plainCell(*figure) : RowCell();
        };
    };
    const auto sum = [&format](const Heat& heat) {
        return heat.front().transform([&format](double value) { return format.number(value); });
    };
    const auto ratio = [&format](const Heat& heat) {
        return format.scale().cycleToInstructionShare(heat).transform(
            [](double value) -> QString { return fixed(value, 2) + u'×'; });
    };
    std::vector<Column> columns;
    if (format.events() > 0 && !table.isSide())
        columns.push_back({.style = ColumnStyle::Figure,
                           .title = u"block"_s,
                           .help = u"the sum of the first column over the basic block that begins on this row"_s,
                           .width = widthOfHeat(table, 0, 5),
                           .cell = onFirstRow(sum)});
    if (format.scale().hasCyclesAndInstructions() && !table.isSide())
        columns.push_back(
            {.style = ColumnStyle::Figure,
             .title = u"cyc:ins"_s,
             .help = u"the block's share of cycles over its share of instructions. Above 1 is slower than average"_s,
             .width = 5,
             .gap = 1,
             .cell = onFirstRow(ratio)});
    return columns;
}

std::vector<Column> arrowColumn(const RowTable& /*table*/)
{
    return {{.style = ColumnStyle::Arrows, .width = 1}};
}

std::vector<Column> addressColumn(const RowTable& table)
{
    const auto cell = [](const Listing& listing, int instruction, int /*row*/) {
        return plainCell(listing.shortAddress(listing.code().addressOf(instruction)), Style::Muted);
    };
    return {{.style = ColumnStyle::RowAddress,
             .title = table.isNarrow() ? QString() : u"Address"_s,
             .widest = unlimited,
             .gap = 1,
             .cell = cell}};
}

std::vector<Column> codeColumns(const RowTable& table)
{
    const auto label = [](const Listing& listing, int instruction, int /*row*/) {
        return plainCell(listing.labelOf(instruction), Style::Label);
    };
    const auto code = [&table](const Listing& listing, int instruction, int row) {
        return RowCell{codeSpans(listing, instruction, table.differingParts(row))};
    };
    int longestLabel = 0;
    for (const ListingPtr& listing : table.listings())
        longestLabel = std::max(longestLabel, listing->longestLabel());
    // A longer instruction only pushes its own comment to the right.
    return {{.style = ColumnStyle::Label, .width = longestLabel, .gap = 1.5, .cell = label},
            {.style = ColumnStyle::Instruction,
             .title = u"Instruction"_s,
             .widest = table.isNarrow() ? 28 : 48,
             .gap = table.isNarrow() ? 1.0 : 3.0,
             .cell = code}};
}

std::vector<Column> idiomColumn(const RowTable& table)
{
    const auto cell = [](const Listing& listing, int instruction, int /*row*/) { return tagOf(listing, instruction); };
    // Without room of its own, a tag pushes its row's Java to the right.
    if (table.isNarrow())
        return {{.style = ColumnStyle::Tag, .widest = 1, .gap = 0, .cell = cell}};
    // A trap's reason is long, and is on code that never runs.
    return {{.style = ColumnStyle::Tag, .title = u"What"_s, .widest = 19, .gap = 3, .cell = cell}};
}

std::vector<Column> javaColumn(const RowTable& table)
{
    const auto firstComment = [](const Listing& listing, int instruction, int /*row*/) {
        const auto comments = commentLines(listing.compilation().instructions[instruction]);
        const QString aside = toText(listing.code().operations[instruction].aside).simplified();
        return plainCell(QString(aside + u' ' + (comments.empty() ? QString() : unescaped(comments.front()))).trimmed(),
                         Style::Comment);
    };
    if (table.showsAllComments())
        return {{.style = ColumnStyle::Prose, .title = u"Comments"_s, .widest = unlimited, .cell = firstComment}};
    const auto inShort = [&table](const Listing& listing, int instruction, int /*row*/) {
        Spans spans = javaSpans(listing, instruction);
        // Half a window has room for the method and bytecode, but not for the constants after them.
        if (table.isSide()) {
            spans.resize(std::min<std::size_t>(spans.size(), 2));
        } else {
            const Spans call = callSpans(listing, instruction, table.format());
            spans.insert(spans.begin(), call.begin(), call.end());
        }
        return RowCell{std::move(spans)};
    };
    return {{.style = ColumnStyle::Prose, .title = u"Java"_s, .widest = unlimited, .cell = inShort}};
}

} // namespace

std::span<const ColumnGroup> columnGroups()
{
    static constexpr std::array groups{
        ColumnGroup{u"heat", u"&Heat", heatColumns},
        ColumnGroup{u"block", u"&Block sums", blockColumns, false, true},
        ColumnGroup{u"arrows", u"A&rrows", arrowColumn},
        ColumnGroup{u"address", u"A&ddresses", addressColumn, true, true},
        ColumnGroup{{}, {}, codeColumns},
        ColumnGroup{u"what", u"JVM &idioms", idiomColumn},
        ColumnGroup{u"java", u"&Java", javaColumn},
    };
    return groups;
}

HiddenColumns hiddenInExports()
{
    HiddenColumns hidden;
    for (const ColumnGroup& group : columnGroups()) {
        if (!group.isExportedByDefault)
            hidden.insert(&group);
    }
    return hidden;
}

IndexRange Columns::of(ColumnStyle style) const
{
    const auto found = std::ranges::equal_range(all, style, {}, &Column::style);
    return {static_cast<int>(found.begin() - all.begin()), static_cast<int>(found.end() - all.begin())};
}

} // namespace asmheat
