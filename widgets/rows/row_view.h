#pragma once

#include "core/rows/search.h"
#include "widgets/state/view_options.h"

#include <QAbstractScrollArea>

namespace asmheat {

/// Scrolling, selection and keys for a view of equally tall rows. It costs the same for any number of them, since
/// a subclass is only ever asked for those in sight.
class RowView : public QAbstractScrollArea
{
    Q_OBJECT

public:
    enum class Reveal : std::uint8_t { Nearest, Centred };

    explicit RowView(ViewOptions& options, QWidget* parent = nullptr);

    virtual int rowCount() const = 0;
    virtual QString selectionText() const = 0;
    /// Goes to the next match after the current row or, without `skipsCurrent`, from that row on. It may take its
    /// time: `searched` follows.
    virtual void find(const QString& query, Direction direction, bool skipsCurrent) = 0;

    int currentRow() const { return m_current; }
    IndexRange selectedRows() const;
    IndexRange visibleRows() const;
    /// In the viewport.
    QRect rowRect(int row) const;

    void setCurrentRow(int row, Reveal how = Reveal::Nearest) { select(row, row, how); }
    void select(int anchor, int current, Reveal how = Reveal::Nearest);
    void selectAll();
    void scrollToCentre(int row);
    /// Marks its occurrences.
    void setSearchText(const QString& text);

Q_SIGNALS:
    void selectionChanged();
    void searched(asmheat::Match match);
    /// Of a search that found something.
    void matchesCounted(asmheat::MatchCount count);

protected:
    virtual double contentWidth() const = 0;
    /// How much of the content's left stays in sight while the rest scrolls sideways.
    virtual double pinnedWidth() const { return 0; }
    /// Where the row's first match of the search text ends, from the content's left. Zero where it shows none.
    virtual double endOfMatch(int row) const = 0;
    virtual int headerHeight() const { return 0; }
    virtual void paintHeader(QPainter& /*painter*/) {}
    /// The painter's origin is the top left of the first of `rows`. It fills them whole: filling the viewport
    /// first would take a fifth of the frame.
    virtual void paintRows(QPainter& painter, IndexRange rows) = 0;

    /// Plain text. Empty for none.
    virtual QString toolTipAt(QPointF /*point*/) const { return {}; }
    /// By Enter or a double click.
    virtual void activate(int /*row*/) {}

    /// Carries out `find` among `count` rows, or other positions.
    void findAmong(int count, int start, Direction direction, const std::function<Match(int)>& matchAt,
                   const std::function<void(int)>& goTo);
    ViewOptions& options() const { return m_options; }
    const Appearance& appearance() const { return m_options.appearance(); }
    const QString& searchText() const { return m_searchText; }
    /// For a line of code that begins at `left`.
    double endOfMatchIn(const QString& line, double left) const;
    /// Up to the viewport's right edge, from the content's left.
    double paintedWidth() const;
    QPointF toContent(QPointF viewportPoint) const;
    std::optional<int> rowAt(QPointF viewportPoint) const;
    /// After the rows changed: makes `row` current, `offset` rows below the top of the viewport.
    void resetRows(int row, int offset);
    int offsetOfCurrentRow() const;
    void updateScrollBars();

    /// Without a point, the mouse has left.
    virtual void hover(std::optional<QPointF> /*point*/) {}

    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void paintContent(QPainter& painter, QRectF area, int scroll);
    int pageRows() const;
    int unboundedRowAt(double y) const;
    std::optional<int> rowForKey(int key) const;
    void scrollBackFromMatch();
    void reveal(int row, Reveal how);

    ViewOptions& m_options;
    QString m_searchText;
    int m_anchor = 0;
    int m_current = 0;
    int m_zoomWheel = 0;
    /// The size is not final before the first paint, so centring waits for it.
    bool m_isCentringPending = false;
    /// A search, and not the user, has scrolled sideways, so the next jump scrolls back.
    bool m_isScrolledToMatch = false;
};

} // namespace asmheat
