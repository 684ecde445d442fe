#include "core/rows/legend.h"

#include "core/support/text.h"
#include "core/wording/names.h"

namespace asmheat {

namespace {

QString meaningOf(Change change)
{
    switch (change) {
    case Change::Registers: return u"registers: the same instruction, with other registers or stack slots."_s;
    case Change::Operands: return u"operands: the same operation, on the marked operands."_s;
    case Change::Inverted:
        return u"inverted: the same test with the opposite condition, so the path that one side jumps to is the one that the other runs straight on into."_s;
    case Change::Replaced: return u"replaced: each side has another instruction here."_s;
    case Change::Added: return u"added: only the right side has this instruction."_s;
    case Change::Removed: return u"removed: only the left side has this instruction."_s;
    case Change::Repeated:
        return u"repeated: both sides have a block like this one, but this side has more copies of it."_s;
    case Change::Unseen:
        return u"not in log: the other side's log does not print this far, so nothing is known of it."_s;
    case Change::Same:
    case Change::Padding: break;
    }
    return {};
}

} // namespace

QString legendOf(const RowTable& table)
{
    QStringList sentences{u"Each row is one machine instruction."_s};
    if (!table.columns().of(ColumnStyle::HeatFigure).isEmpty()) {
        const bool isTime = table.format().unitOf(0) == Unit::Time;
        sentences << (isTime ? u"The number before it estimates its part of one operation's time."_s
                             : u"The number before it is its part of the profiler's samples (%1)."_s.arg(
                                   eventName(table.format().scale().report(), 0)))
                  << u"A sample often lands just after the instruction that caused it."_s;
    }
    if (!table.lanes().empty())
        sentences << u"Arrows are jumps, and L1, L2… their targets."_s;
    if (table.columns()[ColumnStyle::Tag].width > 0)
        sentences << u"Tags name work that the JVM or JMH adds; ? marks one inferred from its shape alone."_s;
    return sentences.join(u' ');
}

QStringList legendOf(const ComparisonSheet& sheet)
{
    if (sheet.rowCount() == 0)
        return {};
    std::set<Change> changes;
    bool hasMoves = false;
    for (int row = 0; row < sheet.rowCount(); ++row) {
        changes.insert(sheet.mark(row).change);
        hasMoves = hasMoves || sheet.mark(row).move;
    }
    QStringList lines{legendOf(sheet.left())};
    lines.front() +=
        u" Instructions that correspond share a row. The colours of both sides have one scale, of %1."_s.arg(
            sheet.left().format().offers(Unit::Time) && sheet.right().format().offers(Unit::Time) ? u"time"_s
                                                                                                  : u"shares"_s);
    for (const Change change : changes)
        lines << meaningOf(change);
    if (hasMoves)
        lines << u"moved: both sides have these instructions, but the compiler placed them elsewhere."_s;
    if (!sheet.deltaTitle().isEmpty())
        lines
            << sheet.deltaTitle() +
                   u": what the block that begins on this row costs more (+) or less (−) on the right. * marks more than sampling noise."_s;
    return lines;
}

QString describeColumns(const RowTable& table)
{
    QStringList lines;
    for (const Column& column : table.columns().all) {
        if (!column.help.isEmpty())
            lines << u"%1: %2"_s.arg(column.title, column.help);
    }
    return lines.join(u'\n');
}

} // namespace asmheat
