#pragma once

#include "widgets/common/job.h"
#include "widgets/rows/row_view.h"

namespace asmheat {

/// The text of a log, highlighted a visible line at a time.
class LogView : public RowView
{
    Q_OBJECT

public:
    explicit LogView(ViewOptions& options, QWidget* parent = nullptr);

    /// Lines count from 1. A log that is new to the view is first indexed, off the GUI thread.
    void showLine(const LogPtr& log, int line);

    int rowCount() const override;
    QString selectionText() const override;
    void find(const QString& query, Direction direction, bool skipsCurrent) override;

protected:
    double contentWidth() const override;
    double endOfMatch(int row) const override;
    double pinnedWidth() const override { return numberWidth(); }
    void paintRows(QPainter& painter, IndexRange rows) override;

private:
    struct Lines
    {
        LogPtr log;
        /// With the end of the text as its last.
        std::vector<int> starts;
        int longest = 0;
    };

    static Lines indexLines(const LogPtr& log);
    std::string_view bytesOf(IndexRange rows) const;
    QString shownText(int row) const;
    double numberWidth() const;

    Lines m_lines;
    std::unique_ptr<Highlighter> m_highlighter;
    Job m_job;
    Job m_search;
};

} // namespace asmheat
