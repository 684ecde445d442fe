#pragma once

#include "core/pages/fact_page.h"
#include "widgets/paint/appearance.h"

#include <QPainter>

#include <map>

namespace asmheat {

/// Something on a page that a click or Enter acts on.
struct PlacedLink
{
    QRectF area;
    Link link;
    /// In place of a link: the `SectionGroup`, `Cell` or `Flames` that it sets to `choice`.
    const void* fold = nullptr;
    int choice = 0;
};

struct FactPageLayout
{
    double height = 0;
    /// At which no table is cut short.
    double naturalWidth = 0;
    std::vector<PlacedLink> links;
    std::vector<std::pair<QRectF, QString>> toolTips;
    /// Where its lanes are. Null for none.
    std::pair<QRectF, const Timeline*> timeline;
};

/// A picture has no links, and everything in it is open.
enum class Medium : std::uint8_t { Screen, Picture };

/// What the user has made of the parts of a page: 1 for a fold that is open, the view of a choice, or the box of a
/// flame graph.
using Choices = std::map<const void*, int>;

/// What the painters of a page's sections share. It moves down the page as they take room.
struct PagePen
{
    static constexpr double margin = 14;

    QPainter& painter;
    const Appearance& appearance;
    Medium medium;
    const Choices& choices;
    /// Between the margins.
    double width;
    QFont font;
    /// What lies outside this need not be drawn, and its links are placed only roughly.
    QRectF exposed;
    FactPageLayout layout;

    const CodeTheme& theme() const { return appearance.theme; }
    bool isOpen(const void* fold, bool startsOpen) const
    {
        return medium == Medium::Picture || choiceIn(fold).value_or(startsOpen ? 1 : 0) == 1;
    }
    std::optional<int> choiceIn(const void* part) const { return valueAt(choices, part); }

    QRectF take(double height);
    /// One line, cut short to fit. Returns the room that it took.
    QRectF write(const QString& text, const QFont& inFont, const QColor& color, QRectF area,
                 Qt::Alignment alignment = Qt::AlignLeft) const;
    double heightOf(const QString& text, const QFont& inFont, double room) const;
    void writeWrapped(const QString& text, const QFont& inFont, const QColor& color, QRectF area) const;
    /// Its text as a link, and its code. Returns where they end.
    double writeCell(const Cell& cell, QRectF area, Qt::Alignment alignment = Qt::AlignLeft);
    QFont fontOf(const Cell& cell) const;
    double widthOfCell(const Cell& cell) const;
    /// At the left of `area`. Returns where it ends.
    double writeTag(const QString& text, QRectF area, bool warns) const;
    /// A chevron, which a click in `handle` turns.
    void drawFold(const void* fold, bool startsOpen, QPointF centre, QRectF handle);
};

} // namespace asmheat
