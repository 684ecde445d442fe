#pragma once

#include "widgets/paint/look.h"

#include <QPointF>
#include <QRawFont>

#include <map>
#include <span>

class QPainter;

namespace asmheat {

/// Writes text in the code font. Shaping took half of a frame's time, and ASCII in a monospaced font needs none.
class CodePen
{
public:
    CodePen(QPainter& painter, const Look& look);

    void write(QPointF baseline, const QString& text, const QColor& color, bool isStrong = false) const;
    void writeUpTo(QPointF baselineEnd, const QString& text, const QColor& color, bool isStrong = false) const;
    void writeRuns(QPointF baseline, const QString& line, std::span<const ColoredRun> runs);

private:
    QPainter& m_painter;
    const Look& m_look;
    /// Only on screen: a file must hold the text itself.
    QRawFont m_plain;
    QRawFont m_strong;
    /// A highlighter's colours, as made legible so far.
    std::map<QRgb, QColor> m_legible;
};

} // namespace asmheat
