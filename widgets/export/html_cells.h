#pragma once

#include "core/rows/row_table.h"

namespace asmheat {

inline constexpr int heatSteps = 16;

QString span(QStringView classes, const QString& html, const QString& attributes = {});
QString widthAttribute(int characters, const QString& more = {});

/// Writes the cells of one table's rows as HTML.
class CellWriter
{
public:
    CellWriter(const RowTable& table, QString prefix);
    QString idOf(int listing, int instruction) const;
    QString idAttribute(int row) const;
    /// In characters, enough for every row.
    int width() const;
    QString titles() const;
    QString cells(int index) const;

private:
    int widestUnfoldedCode() const;
    int gutterWidth() const;
    int leadWidth() const;
    /// From the gutter.
    int codeEnd() const { return leadWidth() + m_columns.all[m_code].width + 2; }
    bool isTag(int column) const { return m_columns.all[column].style == ColumnStyle::Tag; }
    int roomOf(int tagColumn) const { return m_columns.isNarrow ? 0 : m_columns.all[tagColumn].width + 3; }
    /// Those that are shown after the instruction.
    std::vector<int> commentColumns() const;
    QString padded(const QString& text, int column) const;
    QString marginTitles() const;
    QString margins(const Row& row) const;
    QString gutterOf(int row, ShortArrow shortArrow) const;
    /// Where a row's end may be cut off, the Java comes first, and leaves its bytecode out beside a tag.
    QString narrowComments(const Row& row, const QStringList& stack) const;
    QString comments(const Row& row, const QStringList& stack) const;
    QString instruction(int index, const Row& row) const;

    const RowTable& m_table;
    QString m_prefix;
    Columns m_columns;
    int m_code = m_columns.indexOf(ColumnStyle::Instruction);
};

} // namespace asmheat
