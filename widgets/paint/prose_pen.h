#pragma once

#include "widgets/paint/appearance.h"

#include <QRectF>

#include <optional>

class QPainter;

namespace asmheat {

/// Writes the words between the code, in the proportional fonts. The same ones come back in every frame, so on screen
/// their widths and pixels are kept. `ground` is the colour beneath them.
class ProsePen
{
public:
    ProsePen(QPainter& painter, const Appearance& appearance);

    static const QFont& fontOf(Style style, const Appearance& appearance);

    double widthOf(const QString& text, const QFont& font) const;

    /// `at` is on the top of a row. Without a ground, the words lie over whatever is there.
    void write(QPointF at, const Span& span, std::optional<QColor> ground) const;
    void writeCentred(QRectF cell, const QString& text, const QColor& color) const;
    /// Returns where it ends.
    double writeTag(QPointF at, const RowCell& tag, const QColor& ground) const;

private:
    void drawCentred(QPainter& painter, QRectF area, const QString& text, const QFont& font, const QColor& color) const;

    QPainter& m_painter;
    const Appearance& m_appearance;
};

} // namespace asmheat
