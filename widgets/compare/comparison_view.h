#pragma once

#include "core/model/place.h"
#include "core/pages/export_subject.h"
#include "widgets/paint/comparison_painter.h"
#include "widgets/rows/row_view.h"
#include "widgets/state/history.h"
#include "widgets/state/notebook.h"

class QPainter;

namespace asmheat {

class Notebook;

/// Two sides' rows, scrolling as one.
class ComparisonView : public RowView
{
    Q_OBJECT

public:
    ComparisonView(ViewOptions& options, const Notebook& notebook, QWidget* parent = nullptr);

    /// Null until there is a comparison.
    const std::shared_ptr<const ComparisonSheet>& sheet() const { return m_sheet; }
    void setComparison(ComparisonPtr comparison);
    void goToDifference(Direction direction);
    /// Of the jumps, moves and differences that the user went to, as pairs.
    const History<int>& history() const { return m_history; }
    void retrace(Direction direction);
    /// The current row's instruction, on the side that was last clicked if both have one.
    std::optional<Place> currentPlace() const;

    std::optional<NoteTarget> noteTarget() const;
    /// With the folds as they are. Only while there is a comparison.
    ComparisonSubject subject() const { return {m_comparison, std::nullopt, m_unfolded}; }

    int rowCount() const override;
    QString selectionText() const override;
    void find(const QString& query, Direction direction, bool skipsCurrent) override;

Q_SIGNALS:
    void historyChanged();
    void noteActivated();
    void listingRequested(const asmheat::Place& place);

protected:
    double contentWidth() const override;
    double endOfMatch(int row) const override;
    int headerHeight() const override;
    void paintHeader(QPainter& painter) override;
    void paintRows(QPainter& painter, IndexRange rows) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    QString toolTipAt(QPointF point) const override;

private:
    ComparisonLayout layoutInView() const;
    /// Undoes the view's own scrolling, since here only the two sides scroll, each within its half.
    ComparisonPainter painterFor(QPainter& painter) const;
    const RowTable& tableAt(QPointF point) const;
    const RowTable& currentTable() const;
    int currentPair() const;
    void planAgain();
    void plan(int pair, int offset);
    void goToPair(int pair);
    void rememberCurrentPair();
    void markStrip();
    void activate(int row);

    const Notebook& m_notebook;
    ComparisonPtr m_comparison;
    std::shared_ptr<const ComparisonSheet> m_sheet;
    std::set<int> m_unfolded;
    std::optional<int> m_hoveredRow;
    History<int> m_history;
    bool m_prefersRight = false;
};

} // namespace asmheat
