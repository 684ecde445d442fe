#pragma once

#include "core/rows/row_plan.h"
#include "widgets/rows/row_view.h"
#include "widgets/rows/scroll_strip.h"

namespace asmheat {

class Notebook;

/// A view of code in which one row may fold many positions away. A position is an instruction of a listing, or an
/// aligned pair of a comparison.
class FoldingView : public RowView
{
    Q_OBJECT

public:
    FoldingView(ViewOptions& options, const Notebook& notebook, QWidget* parent = nullptr);

    /// The positions whose folds the user has opened.
    const std::set<int>& unfolded() const { return m_unfolded; }
    void find(const QString& query, Direction direction, bool skipsCurrent) override;

Q_SIGNALS:
    void noteActivated();

protected:
    virtual RowOptions rowOptions() const = 0;
    virtual void makeRows(const RowOptions& options) = 0;
    virtual int positionCount() const = 0;
    /// For a heading, it begins at the position below.
    virtual IndexRange positionsAt(int row) const = 0;
    /// Its own, or that of the fold that hides it.
    virtual int rowOf(int position) const = 0;
    virtual Match matchAt(int position, const QString& query) const = 0;
    virtual std::optional<ScrollStrip::Mark> markAt(int row) const = 0;
    /// Enter, or a double click, on a row that is no fold.
    virtual void follow(int row) = 0;

    virtual int sideCount() const { return 1; }

    int headerHeight() const override;
    void resizeEvent(QResizeEvent* event) override;
    bool isFold(int row) const { return positionsAt(row).size() > 1; }
    int currentPosition() const { return positionsAt(currentRow()).begin; }
    void closeFolds() { m_unfolded.clear(); }
    /// Makes the rows anew, with that of `position` current and `offset` rows below the top.
    void plan(int position, int offset);
    /// The same, with any fold over it open.
    void unfold(int position, int offset);
    void goTo(int position);
    void activate(int row) override;
    void markStrip();

private:
    enum class Room : std::uint8_t { Wide, Narrow, Cramped };

    Room room() const;
    void planAgain();

    const Notebook& m_notebook;
    ScrollStrip* m_strip;
    std::set<int> m_unfolded;
    Room m_room = Room::Wide;
};

} // namespace asmheat
