#pragma once

#include "widgets/paint/row_painter.h"
#include "widgets/rows/row_view.h"
#include "widgets/state/notebook.h"
#include "widgets/state/selection.h"

class QPainter;

namespace asmheat {

class Notebook;

/// One compilation's rows, with heat and arrows.
class ListingView : public RowView
{
    Q_OBJECT

public:
    ListingView(Selection& selection, ViewOptions& options, const Notebook& notebook, QWidget* parent = nullptr);

    const ListingPtr& listing() const { return m_listing; }
    /// Only while there is a listing.
    const RowTable& table() const { return *m_table; }

    /// Shows its listing, or none, with its instructions selected and any fold over the current one open.
    void showCursor(const Cursor& cursor);
    const std::set<int>& unfolded() const { return m_unfolded; }
    std::optional<NoteTarget> noteTarget() const;
    void followJump();
    /// Lights the current instruction's registers in turn, and then none.
    void lightNextRegister();
    std::optional<Register> litRegister() const { return m_litRegister; }
    /// Forward is the next cooler instruction.
    void goToHot(Direction direction);

    int rowCount() const override;
    QString selectionText() const override;
    void find(const QString& query, Direction direction, bool skipsCurrent) override;

Q_SIGNALS:
    void noteActivated();

protected:
    double contentWidth() const override;
    double endOfMatch(int row) const override;
    double pinnedWidth() const override;
    int headerHeight() const override;
    void paintHeader(QPainter& painter) override;
    void paintRows(QPainter& painter, IndexRange rows) override;

    QString toolTipAt(QPointF point) const override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    int currentInstruction() const;
    void planAgain();
    void plan(int instruction, int offset);
    void markStrip();
    void activate(int row);
    void publishCursor();
    const ArrowBundle* bundleAt(QPointF point) const;
    /// The instruction that a click at `point` leads to.
    std::optional<int> linkAt(QPointF point) const;
    std::optional<Register> registerAt(QPointF point) const;
    void hover(std::optional<QPointF> point);

    Selection& m_selection;
    const Notebook& m_notebook;
    ListingPtr m_listing;
    std::unique_ptr<const RowTable> m_table;
    std::set<int> m_unfolded;
    LitArrows m_hovered;
    std::optional<Register> m_litRegister;
    /// The last press was used up by a link or fold, so dragging or clicking again must not act on what is there now.
    bool m_pressWasUsed = false;
};

} // namespace asmheat
