#pragma once

#include "core/rows/comparison_sheet.h"
#include "widgets/common/job.h"
#include "widgets/compare/two_sided_page.h"

class QSplitter;

namespace asmheat {

class ComparisonView;
class FactTableView;
class MessageBar;
class Notebook;
class PageHeader;
class PlainLabel;
class Selection;
class SideChooser;
class ViewOptions;
struct VerdictText;

/// Two forks side by side, under what differs between them in words. A side without a fork shows its typical one.
class ComparisonPage : public TwoSidedPage
{
    Q_OBJECT

public:
    ComparisonPage(Selection& selection, ViewOptions& options, const Notebook& notebook, QWidget* parent = nullptr);

    ComparisonView& view() const { return *m_view; }
    /// Those of the methods and idioms.
    bool showsTables() const;
    void toggleTables();
    /// For the status line: the changes, or the sums of several selected rows. Empty until the comparison is there.
    QString summary() const;

Q_SIGNALS:
    void compared();

protected:
    void compareSides() override;

private:
    void showMissingSide(const LogPtr& log);
    void showComparison(const ComparisonPtr& comparison, const VerdictText& verdict);

    PageHeader* m_header;
    PlainLabel* m_facts;
    MessageBar* m_caveats;
    SideChooser* m_leftChooser;
    SideChooser* m_rightChooser;
    ComparisonView* m_view;
    FactTableView* m_methods;
    FactTableView* m_idioms;
    QSplitter* m_tables;
    /// Counting looks at every pair, and the summary is asked for at each move of the cursor.
    QString m_counts;
    Job m_job;
};

} // namespace asmheat
