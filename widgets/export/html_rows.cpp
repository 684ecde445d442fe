#include "widgets/export/html_rows.h"

#include "core/rows/gutter.h"
#include "core/support/text.h"
#include "core/wording/descriptions.h"
#include "widgets/paint/comparison_painter.h"

#include <array>

namespace asmheat {

namespace {

QString span(QStringView classes, const QString& html, const QString& attributes = {})
{
    return u"<span class=\"%1\"%2>%3</span>"_s.arg(classes, attributes, html);
}

QString widthAttribute(int characters)
{
    return u" style=\"width:%1ch\""_s.arg(characters);
}

QString spansAsHtml(const Spans& spans, const QString& link = {})
{
    // In the order of `Style`.
    static constexpr std::array<QStringView, 9> classes{u"",      u"mnemonic", u"jump",  u"register", u"immediate",
                                                        u"label", u"",         u"muted", u"comment"};
    QString html;
    for (const Span& each : spans) {
        const QStringView name = classes.at(std::to_underlying(each.style));
        const QString text =
            each.differs ? u"<mark>%1</mark>"_s.arg(each.text.toHtmlEscaped()) : each.text.toHtmlEscaped();
        if (each.style == Style::Label && !link.isEmpty())
            html += u"<a class=\"label\" href=\"#%1\">%2</a>"_s.arg(link, text);
        else
            html += name.isEmpty() ? text : span(name, text);
    }
    return html;
}

QString pieceAsHtml(const LanePiece& piece, int lane)
{
    using Line = LanePiece::Line;
    const auto part = [lane](QStringView shape, Line line) {
        return line == Line::None ? QString()
                                  : u"<i class=\"%1%2\" style=\"--lane:%3\"></i>"_s.arg(
                                        shape, line == Line::Loop ? u" loop"_s : QString(), QString::number(lane));
    };
    if (piece.arm == Line::None)
        return part(u"through", piece.up);
    const bool passes = piece.up != Line::None && piece.down != Line::None;
    return part(u"through", passes ? std::min(piece.up, piece.down) : Line::None) + part(u"up arm", piece.up) +
           part(u"down arm", piece.down) + part(u"tip", piece.arrives ? piece.arm : Line::None);
}

QString tagAsHtml(const RowCell& tag)
{
    return u"<b class=\"tag%1\">%2</b> "_s.arg(tag.isDoubtful ? u" guess"_s : QString(), tag.tagText().toHtmlEscaped());
}

QString proseAsHtml(const Spans& spans, const QStringList& stack)
{
    return span(u"prose", spansAsHtml(spans),
                stack.isEmpty() ? QString() : u" data-stack=\"%1\""_s.arg(stack.join(u'\n').toHtmlEscaped()));
}

/// Writes the cells of one table's rows.
class CellWriter
{
public:
    CellWriter(const RowTable& table, QString prefix)
        : m_table(table)
        , m_prefix(std::move(prefix))
        , m_columns(table.columns())
    {
        for (Column& column : m_columns.all) {
            if (column.style == ColumnStyle::Instruction ||
                (column.width > 0 && column.style < ColumnStyle::Instruction))
                column.width = std::max(column.width, countOf(column.title));
        }
        if (int& width = m_columns.all[m_code].width; table.isSide())
            width = std::min(width, widestUnfoldedCode());
    }

    QString idOf(int listing, int instruction) const
    {
        const QString address = QString::number(m_table.listing(listing).code().addressOf(instruction), 16);
        return u"%1%2-%3"_s.arg(m_prefix, listing > 0 ? QString::number(listing + 1) : QString(), address);
    }

    QString idAttribute(int row) const
    {
        const RowRef& ref = m_table.ref(row);
        return ref.kind == RowKind::Instruction ? u" id=\"%1\""_s.arg(idOf(ref.listing, ref.instructions.begin))
                                                : QString();
    }

    /// In characters, enough for every row.
    int width() const
    {
        int widest = 0;
        for (int index = 0; index < m_table.rowCount(); ++index) {
            const Row row = m_table.row(index);
            int end = codeEnd();
            for (const int column : commentColumns()) {
                // A longer comment ends in an ellipsis, and is whole on hover.
                constexpr int widestProse = 30;
                end += isTag(column) ? std::max(roomOf(column), countOf(row.cells[column].text()))
                                     : std::min(countOf(row.cells[column].text()) * 4 / 5, widestProse);
            }
            widest = std::max(widest, row.kind == RowKind::Instruction
                                          ? std::max(leadWidth() + countOf(row.cells[m_code].text()), end)
                                          : countOf(textOf(row.text)) * 7 / 8 + 3);
        }
        return countOf(marginTitles()) + gutterWidth() + widest + 1;
    }

    QString titles() const
    {
        const Column& address = m_columns[ColumnStyle::RowAddress];
        QString line =
            ((address.width > 0 ? address.title : QString()).leftJustified(leadWidth()) + m_columns.all[m_code].title)
                .leftJustified(codeEnd());
        for (const int column : commentColumns())
            line += m_columns.all[column].title.leftJustified(isTag(column) ? roomOf(column) : 0);
        return (marginTitles() + QString(gutterWidth(), u' ') + line).toHtmlEscaped();
    }

    QString cells(int index) const
    {
        const Row row = m_table.row(index);
        const QString start = margins(row) + gutterOf(index, row.shortArrow);
        switch (row.kind) {
        case RowKind::Instruction: return start + instruction(index, row);
        case RowKind::Comment: return start + QString(codeEnd(), u' ') + comments(row, {});
        case RowKind::Remark:
        case RowKind::Trailer: return start + spansAsHtml(row.text);
        case RowKind::Note: return start + span(u"prose note", spansAsHtml(row.text));
        case RowKind::Blank: return start;
        default: return start + span(u"prose", spansAsHtml(row.text));
        }
    }

private:
    int widestUnfoldedCode() const
    {
        int widest = countOf(m_columns.all[m_code].title);
        for (int row = 0; row < m_table.rowCount(); row += 1 + m_table.ref(row).listedRows) {
            if (m_table.ref(row).kind == RowKind::Instruction)
                widest = std::max(widest, countOf(m_table.row(row).cells[m_code].text()));
        }
        return widest;
    }

    int gutterWidth() const
    {
        const int lanes = std::max(countOf(m_table.lanes()), 1);
        return (m_table.isSide() ? (lanes + 1) / 2 : lanes) + 3;
    }

    int leadWidth() const
    {
        const int address = m_columns[ColumnStyle::RowAddress].width;
        return (address > 0 ? address + 1 : 0) + m_columns[ColumnStyle::Label].width + 2;
    }

    /// From the gutter.
    int codeEnd() const { return leadWidth() + m_columns.all[m_code].width + 2; }
    bool isTag(int column) const { return m_columns.all[column].style == ColumnStyle::Tag; }
    int roomOf(int tagColumn) const { return m_columns.isNarrow ? 0 : m_columns.all[tagColumn].width + 3; }

    /// Those that are shown after the instruction.
    std::vector<int> commentColumns() const
    {
        return filtered(IndexRange{m_code + 1, countOf(m_columns.all)}.indices(),
                        [this](int column) { return m_columns.all[column].width > 0; });
    }

    QString padded(const QString& text, int column) const
    {
        return text.rightJustified(m_columns.all[column].width + 1) + u' ';
    }

    QString marginTitles() const
    {
        QString text;
        for (int column = 0; column < m_columns.indexOf(ColumnStyle::Arrows); ++column)
            text += padded(m_columns.all[column].title, column);
        return text;
    }

    QString margins(const Row& row) const
    {
        QString html;
        for (const int column : m_columns.of(ColumnStyle::HeatFigure).indices()) {
            const RowCell& cell = row.cells[column];
            const QString name = u"h%1%2"_s.arg(QString::number(qRound(cell.intensity * (heatSteps - 1))),
                                                cell.isDoubtful ? u" faint"_s : QString());
            html += cell.spans.empty() ? padded({}, column) : span(name, padded(cell.text(), column).toHtmlEscaped());
        }
        QString figures;
        for (const int column : m_columns.of(ColumnStyle::Figure).indices())
            figures += padded(row.cells[column].text(), column).toHtmlEscaped();
        return html + (figures.trimmed().isEmpty() ? figures : span(u"muted", figures));
    }

    QString gutterOf(int row, ShortArrow shortArrow) const
    {
        const auto gutter = [&](QStringView classes, IndexRange rows) {
            QString pieces =
                shortArrow == ShortArrow::None
                    ? QString()
                    : u"<i class=\"stub%1\"></i>"_s.arg(shortArrow == ShortArrow::Up ? u" back"_s : QString());
            for (const int lane : indicesOf(m_table.lanes()))
                pieces += pieceAsHtml(pieceOf(m_table, lane, rows), lane);
            return span(classes, pieces, widthAttribute(gutterWidth()));
        };
        const int listed = m_table.ref(row).listedRows;
        return listed == 0
                   ? gutter(u"gutter", {row, row + 1})
                   : gutter(u"gutter closed", {row, row + 1 + listed}) + gutter(u"gutter opened", {row, row + 1});
    }

    /// Where a row's end may be cut off, the Java comes first, and leaves its bytecode out beside a tag.
    QString narrowComments(const Row& row, const QStringList& stack) const
    {
        QString tags;
        QString prose;
        for (const int column : commentColumns()) {
            const RowCell& cell = row.cells[column];
            if (cell.text().isEmpty())
                continue;
            if (isTag(column))
                tags += tagAsHtml(cell);
            else
                prose += proseAsHtml(tags.isEmpty() ? cell.spans : Spans{cell.spans.front()}, stack) + u' ';
        }
        return prose + tags;
    }

    QString comments(const Row& row, const QStringList& stack) const
    {
        if (m_columns.isNarrow)
            return narrowComments(row, stack);
        QString html;
        // Blanks are written only before a comment.
        int blanks = 0;
        for (int column = m_code + 1; column < countOf(row.cells); ++column) {
            const RowCell& cell = row.cells[column];
            const bool isShown = m_columns.all[column].width > 0;
            const bool hasText = isShown && !cell.text().isEmpty();
            if (!isTag(column) && !cell.spans.empty())
                html += QString(std::exchange(blanks, 0), u' ');
            if (isTag(column) && hasText) {
                html += QString(blanks, u' ') + tagAsHtml(cell);
                blanks = std::max(0, roomOf(column) - countOf(cell.tagText()) - 3);
            } else if (isTag(column) && isShown) {
                blanks += roomOf(column);
            } else if (hasText) {
                html += proseAsHtml(cell.spans, stack);
                blanks = 2;
            }
        }
        return html;
    }

    QString instruction(int index, const Row& row) const
    {
        const RowRef& ref = m_table.ref(index);
        const MachineCode& code = m_table.listingAt(index).code();
        const auto target = code.graph.jumpTarget(ref.instructions.begin);
        const bool hasLink = target && m_table.rowOf(*target, ref.listing) >= 0;

        const auto filled = [&](ColumnStyle style) {
            return row.cells[m_columns.indexOf(style)].text().leftJustified(m_columns[style].width);
        };
        QString html;
        if (m_columns[ColumnStyle::RowAddress].width > 0)
            html += u"<a class=\"address\" href=\"#%1\">%2</a> "_s.arg(idOf(ref.listing, ref.instructions.begin),
                                                                       filled(ColumnStyle::RowAddress));
        html += span(u"label", filled(ColumnStyle::Label) + u' ') + (row.isNoted ? span(u"noted", u" "_s) : u" "_s);
        html += spansAsHtml(row.cells[m_code].spans, hasLink ? idOf(ref.listing, *target) : QString());
        html += QString(std::max(0, m_columns.all[m_code].width - countOf(row.cells[m_code].text())) + 2, u' ');
        return html + comments(row, inlineStackOf(framesIn(code.compilation.instructions[ref.instructions.begin])));
    }

    const RowTable& m_table;
    QString m_prefix;
    Columns m_columns;
    int m_code = m_columns.indexOf(ColumnStyle::Instruction);
};

/// `write` gives a row's attributes and cells. A fold becomes an element that opens without a script.
QString foldedRows(const RowTable& table, const std::function<QString(int row)>& write)
{
    QString html;
    for (int row = 0, foldEnd = -1; row < table.rowCount(); ++row) {
        if (const int listed = table.ref(row).listedRows; listed > 0) {
            html += u"<details><summary %1</summary>\n"_s.arg(write(row));
            foldEnd = row + listed;
        } else {
            html += u"<div %1</div>%2\n"_s.arg(write(row), row == foldEnd ? u"</details>"_s : QString());
        }
    }
    return html;
}

/// Per row, the pieces of the bands that join the two places of each moved block.
std::vector<QString> ribbonsOf(const ComparisonSheet& sheet)
{
    constexpr int lanes = 4;
    const auto extentOf = [&sheet](int move) {
        const auto [left, right] = sheet.moves()[move];
        return IndexRange{std::min(left.begin, right.begin), std::max(left.end, right.end)}.within(
            {0, sheet.rowCount()});
    };
    std::vector<QString> pieces(sheet.rowCount());
    std::array<int, lanes> busyUntil{};
    for (const int move : indicesByLargest(sheet.moves(), [&](int each) { return -extentOf(each).begin; })) {
        const IndexRange extent = extentOf(move);
        auto* lane = std::ranges::find_if(busyUntil, [extent](int end) { return end <= extent.begin; });
        if (lane == busyUntil.end())
            continue;
        *lane = extent.end;
        const int from = 20 + 18 * static_cast<int>(lane - busyUntil.begin());
        for (const int row : extent.indices()) {
            pieces[row] += u"<i style=\"--tint:%1;left:%2%;right:%3%\"></i>"_s.arg(
                moveColor(move).name(), QString::number(sheet.moves()[move].left.contains(row) ? 0 : from),
                QString::number(sheet.moves()[move].right.contains(row) ? 0 : 90 - from));
        }
    }
    return pieces;
}

QString deltaAsHtml(const RowMark& mark)
{
    const QStringView strong = mark.isSlower ? u"slower" : u"faster";
    return span(mark.isStressed ? strong : u"muted",
                (mark.delta + (mark.exceedsNoise ? u'*' : u' ')).rightJustified(11));
}

} // namespace

QString rowsAsHtml(const RowTable& table, const QString& prefix)
{
    const CellWriter writer(table, prefix);
    const QString rows = foldedRows(table, [&](int row) {
        return u"class=\"row%1%2\"%3>%4"_s.arg(table.row(row).startsBlock ? u" block"_s : QString(),
                                               isShaded(table.ref(row).kind) ? u" shaded"_s : QString(),
                                               writer.idAttribute(row), writer.cells(row));
    });
    return u"<div class=\"rows\"><div class=\"row head\">%1</div>\n%2</div>\n"_s.arg(writer.titles(), rows);
}

QString rowsAsHtml(const FacingRows& rows)
{
    const ComparisonSheet& sheet = *rows.sheet;
    const CellWriter left(sheet.left(), u"left"_s);
    const CellWriter right(sheet.right(), u"right"_s);
    const int leftWidth = std::max(left.width(), countOf(rows.leftTitle));
    const int rightWidth = std::max(right.width(), countOf(rows.rightTitle));
    const std::vector<QString> ribbons = ribbonsOf(sheet);

    const auto wordOf = [&](const RowMark& mark) {
        const auto other = mark.move ? sheet.comparison().pairs[mark.pairs.begin].movedTo : std::nullopt;
        if (!other)
            return span(mark.isDifference() ? QStringView(u"prose") : u"prose muted", mark.word());
        const AlignedPair& pair = sheet.comparison().pairs[*other];
        const Position position = pair.left.value_or(pair.right.value_or(Position()));
        return u"<a class=\"prose\" href=\"#%1\">%2</a>"_s.arg(
            (pair.left ? left : right).idOf(position.compilation, position.instruction), mark.word());
    };
    const QString body = foldedRows(sheet.left(), [&](int row) {
        const RowMark& mark = sheet.mark(row);
        const auto color = markColor(mark);
        const auto side = [&](const RowTable& table, const CellWriter& writer, int width) {
            const bool isTinted = color && table.ref(row).kind != RowKind::Blank;
            return span(isTinted ? QStringView(u"side tinted") : u"side", writer.cells(row),
                        writer.idAttribute(row) + widthAttribute(width));
        };
        return u"class=\"row%1\"%2>%3 %4"_s.arg(
            isShaded(sheet.left().ref(row).kind) || isShaded(sheet.right().ref(row).kind) ? u" shaded"_s : QString(),
            color ? u" style=\"--tint:%1\""_s.arg(color->name()) : QString(),
            side(sheet.left(), left, leftWidth) +
                span(color && !mark.move ? QStringView(u"middle tinted") : u"middle", ribbons[row] + wordOf(mark)) +
                side(sheet.right(), right, rightWidth),
            deltaAsHtml(mark));
    });
    const auto facing = [&](const QString& one, const QString& other) -> QString {
        return span(u"side", one, widthAttribute(leftWidth)) + span(u"middle", {}) +
               span(u"side", other, widthAttribute(rightWidth));
    };
    return u"<div class=\"rows\"><div class=\"row names\">%1</div><div class=\"row head\">%2</div>\n%3</div>\n"_s.arg(
        facing(span(u"prose", rows.leftTitle.toHtmlEscaped()), span(u"prose", rows.rightTitle.toHtmlEscaped())),
        facing(left.titles(), right.titles()) + sheet.deltaTitle().rightJustified(11), body);
}

} // namespace asmheat
