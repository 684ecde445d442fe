#pragma once

#include "widgets/paint/appearance.h"

#include <QPointF>

class QPainter;

namespace asmheat {

/// Writes text in the code font. Its points lie on the top edge of a row.
struct CodePen
{
    QPainter& painter;
    const Appearance& appearance;
    QString searchText;

    void write(QPointF start, const QString& text, const QColor& color, bool isStrong = false) const;
    void writeUpTo(QPointF end, const QString& text, const QColor& color, bool isStrong = false) const;
    /// With its matches marked. `line` has that number in the highlighter's text.
    void writeLine(QPointF start, const QString& line, int number, Highlighter& highlighter) const;
    /// Marks each occurrence of the search text in a text that will be drawn from `start` on.
    void markMatches(QPointF start, const QString& text, const QFont& font) const;
};

} // namespace asmheat
