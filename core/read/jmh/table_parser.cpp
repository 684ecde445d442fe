#include "core/read/jmh/table_parser.h"

#include "core/read/jmh/heat_columns.h"
#include "core/read/jmh/lines.h"

namespace asmheat {

namespace {

/// Those of the first `count` rows in `lines`.
LazyList<std::string_view> labelsIn(std::string_view lines, int count, int mostCells)
{
    return {static_cast<std::size_t>(count), [lines, count, mostCells] {
                HeatColumns columns(mostCells);
                std::vector<std::string_view> labels;
                for (std::string_view rest = lines; !rest.empty() && countOf(labels) < count;) {
                    const std::string_view label = trimmedRight(columns.read(takeLine(rest)));
                    if (columns.hasCells())
                        labels.push_back(label);
                }
                return labels;
            }};
}

} // namespace

SummaryTable parseTable(LineCursor& cursor, Report& report)
{
    SummaryTable table{.line = cursor.number()};
    cursor.advance();
    const LineCursor::Mark top = cursor.mark();
    HeatColumns columns(mostCellsOf(report));
    int rows = 0;
    std::string_view lastLabel;
    bool isClosed = false;
    bool hasTotal = false;
    for (; !cursor.atEnd() && !hasTotal; cursor.advance()) {
        const std::string_view label = trimmedRight(columns.read(cursor.line()));
        if (columns.hasCells() && (cursor.lineIsWhole() || label.ends_with('>'))) {
            columns.keepRow();
            hasTotal = isClosed;
            if (!isClosed) {
                ++rows;
                lastLabel = label;
            }
        } else if (isRule(label)) {
            isClosed = true;
        } else if (!label.empty()) {
            break;
        }
    }
    table.heat = columns.resolve(report).heat;
    if (hasTotal)
        table.total = table.heat.row(rows);
    if (lastLabel.starts_with("<...other")) {
        table.omittedRows = leadingInteger(after(lastLabel, "other")).value_or(0);
        table.omitted = table.heat.row(--rows);
    }
    table.labels = labelsIn(cursor.between(top, cursor.mark()), rows, mostCellsOf(report));
    return table;
}

} // namespace asmheat
