#include "core/rows/legend.h"

#include "core/support/text.h"
#include "core/wording/names.h"

namespace asmheat {

namespace {

QString meaningOf(Change change)
{
    switch (change) {
    case Change::Registers: return u"registers: the same instruction, with other registers or stack slots."_s;
    case Change::Operands: return u"operands: the same operation, on other operands."_s;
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

QStringList sentencesOn(const RowTable& table)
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
    return sentences;
}

QString tagKeyOf(const RowTable& table)
{
    return table.columns()[ColumnStyle::Tag].width > 0
               ? u" Tags name work that the JVM or JMH adds; ? marks one inferred from its shape alone."_s
               : QString();
}

bool comparesTimes(const ComparisonSheet& sheet)
{
    return sheet.left().format().scale().isComparableInTime(sheet.right().format().scale());
}

} // namespace

QString legendOf(const RowTable& table)
{
    return sentencesOn(table).join(u' ') + tagKeyOf(table);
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
    QStringList sentences = sentencesOn(sheet.left()) + sentencesOn(sheet.right());
    sentences.removeDuplicates();
    QStringList lines{sentences.join(u' ') + u" Instructions that correspond share a row."_s};
    for (const Change change : changes)
        lines << meaningOf(change);
    if (hasMoves)
        lines << u"moved: both sides have these instructions, but the compiler placed them elsewhere."_s;
    return lines << describeDelta(sheet);
}

QString pictureKeyOf(const ComparisonSheet& sheet)
{
    return u"The colours of both sides have one scale, of %1."_s.arg(comparesTimes(sheet) ? u"time"_s : u"shares"_s) +
           std::max(tagKeyOf(sheet.left()), tagKeyOf(sheet.right()));
}

QString describeDelta(const ComparisonSheet& sheet)
{
    if (sheet.deltaTitle().isEmpty())
        return {};
    return u"%1: the change in the %2 of the block that begins on this row, from left to right. * marks more than sampling noise."_s
        .arg(sheet.deltaTitle(), comparesTimes(sheet) ? u"estimated time"_s : u"share"_s);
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
