#pragma once

#include "core/profile/line_heat.h"
#include "core/profile/source_finder.h"
#include "widgets/rows/row_view.h"

namespace asmheat {

/// A source file with the heat of each line.
class SourceView : public RowView
{
    Q_OBJECT

public:
    explicit SourceView(ViewOptions& options, QWidget* parent = nullptr);

    /// Null shows nothing.
    void setFile(std::shared_ptr<const SourceFile> file);
    void setLines(const ForkRef& fork, std::map<int, SourceLine> lines);
    const std::map<int, SourceLine>& lines() const { return m_lines; }

    int rowCount() const override;
    QString selectionText() const override;
    void find(const QString& query, Direction direction, bool skipsCurrent) override;

protected:
    double contentWidth() const override;
    double endOfMatch(int row) const override;
    double pinnedWidth() const override { return textLeft() - appearance().characterWidth / 2; }
    void paintRows(QPainter& painter, IndexRange rows) override;
    QString toolTipAt(QPointF point) const override;

private:
    QString shownText(int row) const;
    double textLeft() const;

    std::shared_ptr<const SourceFile> m_file;
    int m_longestLine = 0;
    ForkRef m_fork;
    std::map<int, SourceLine> m_lines;
    std::unique_ptr<Highlighter> m_highlighter;
};

} // namespace asmheat
