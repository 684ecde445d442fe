#pragma once

#include "core/model/place.h"
#include "core/pages/export_subject.h"
#include "widgets/paint/comparison_painter.h"
#include "widgets/rows/folding_view.h"
#include "widgets/state/notebook.h"

namespace asmheat {

/// Two sides' rows, scrolling as one.
class ComparisonView : public FoldingView
{
    Q_OBJECT

public:
    ComparisonView(ViewOptions& options, const Notebook& notebook, QWidget* parent = nullptr);

    /// Null while there is no comparison.
    const std::shared_ptr<const ComparisonSheet>& sheet() const { return m_sheet; }
    void setComparison(ComparisonPtr comparison);
    void goToDifference(Direction direction);
    PairKey currentKey() const { return rowCount() > 0 ? m_comparison->keyOf(currentPosition()) : PairKey(); }
    void goToPair(PairKey key);
    /// The current row's instruction, on the side that was last clicked if both have one.
    std::optional<Place> currentPlace() const;
    /// Of that instruction. Only while there are rows.
    LeftOrRight currentSide() const
    {
        return &currentTable() == &m_sheet->left() ? LeftOrRight::Left : LeftOrRight::Right;
    }
    /// For `currentPlace`, where the row has both. A click chooses too.
    void prefer(LeftOrRight side) { m_prefersRight = side == LeftOrRight::Right; }

    std::optional<NoteTarget> noteTarget() const;
    /// With the folds as they are. Only while there is a comparison.
    ComparisonSubject subject() const { return {m_comparison, {}, unfolded()}; }

    int rowCount() const override;
    QString selectionText() const override;

Q_SIGNALS:
    /// The current row is about to change by a leap that Back should undo.
    void leaving();
    void listingRequested(const asmheat::Place& place);

protected:
    RowOptions rowOptions() const override { return options().preferences().comparisonOptions(); }
    void makeRows(const RowOptions& options) override;
    int sideCount() const override { return 2; }
    int positionCount() const override { return countOf(m_comparison->pairs); }
    IndexRange positionsAt(int row) const override { return m_sheet->mark(row).pairs; }
    int rowOf(int position) const override { return m_sheet->rowOfPair(position); }
    Match matchAt(int position, const QString& query) const override;
    std::optional<ScrollStrip::Mark> markAt(int row) const override;
    void follow(int row) override;

    double contentWidth() const override;
    double endOfMatch(int row) const override;
    void paintHeader(QPainter& painter) override;
    void paintRows(QPainter& painter, IndexRange rows) override;
    void mousePressEvent(QMouseEvent* event) override;
    void hover(std::optional<QPointF> point) override;
    QString toolTipAt(QPointF point) const override;

private:
    ComparisonLayout layoutInView() const;
    /// Undoes the view's own scrolling, since here only the two sides scroll, each within its half.
    ComparisonPainter painterFor(QPainter& painter) const;
    const RowTable& tableAt(QPointF point) const;
    const RowTable& currentTable() const;

    ComparisonPtr m_comparison;
    std::shared_ptr<const ComparisonSheet> m_sheet;
    std::optional<int> m_hoveredRow;

    bool m_prefersRight = false;
};

} // namespace asmheat
