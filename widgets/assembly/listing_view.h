#pragma once

#include "widgets/paint/row_painter.h"
#include "widgets/rows/folding_view.h"
#include "widgets/state/notebook.h"
#include "widgets/state/selection.h"

namespace asmheat {

/// One compilation's rows, with heat and arrows.
class ListingView : public FoldingView
{
    Q_OBJECT

public:
    ListingView(Selection& selection, ViewOptions& options, const Notebook& notebook, QWidget* parent = nullptr);

    const ListingPtr& listing() const { return m_listing; }
    /// Only while there is a listing.
    const RowTable& table() const { return *m_table; }

    /// Shows its listing, or none, with its instructions selected and any fold over the current one open.
    void showCursor(const Cursor& cursor);

    std::optional<NoteTarget> noteTarget() const;
    void followJump();
    /// Lights the current instruction's registers in turn, and then none.
    void lightNextRegister();
    /// Dims all but the carried chain of the current loop.
    void markChain();
    std::optional<Register> litRegister() const { return m_litRegister; }
    /// Forward is the next cooler instruction.
    void goToHot(Direction direction);

    int rowCount() const override;
    QString selectionText() const override;

protected:
    RowOptions rowOptions() const override { return options().preferences().listingOptions(); }
    void makeRows(const RowOptions& options) override;
    int positionCount() const override { return m_listing->compilation().all().size(); }
    IndexRange positionsAt(int row) const override { return m_table->ref(row).instructions; }
    int rowOf(int position) const override { return m_table->rowOf(position); }
    Match matchAt(int position, const QString& query) const override;
    std::optional<ScrollStrip::Mark> markAt(int row) const override;
    void follow(int row) override;

    double contentWidth() const override;
    double endOfMatch(int row) const override;
    double pinnedWidth() const override;
    void paintHeader(QPainter& painter) override;
    void paintRows(QPainter& painter, IndexRange rows) override;

    QString toolTipAt(QPointF point) const override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

    void hover(std::optional<QPointF> point) override;

private:
    ColumnLayout columnLayout() const { return {m_table->columns(), appearance()}; }
    std::optional<int> instructionAt(std::optional<int> row) const
    {
        return row ? m_table->instructionAt(*row) : std::nullopt;
    }
    std::optional<Place> destinationOf(int row) const;
    void publishCursor();
    const ArrowBundle* bundleAt(QPointF point) const;
    /// Where a click at `point` leads.
    std::optional<Place> linkAt(QPointF point) const;
    std::optional<Register> registerAt(QPointF point) const;

    Selection& m_selection;
    ListingPtr m_listing;
    std::unique_ptr<const RowTable> m_table;
    LitArrows m_hovered;
    std::optional<Register> m_litRegister;
    /// Of the listing.
    std::optional<ValueTracer> m_tracer;
    /// Empty unless one instruction is selected.
    ValueFlow m_flow;
    /// The last press was used up by a link or fold, so dragging or clicking again must not act on what is there now.
    bool m_pressWasUsed = false;
};

} // namespace asmheat
