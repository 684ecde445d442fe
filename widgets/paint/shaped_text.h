#pragma once

#include <QFont>
#include <QGlyphRun>
#include <QPointF>

#include <optional>

class QPainter;

namespace asmheat {

/// One line of prose, ready to be measured and drawn. On screen its glyphs are remembered, since the same words come
/// back in every frame.
class ShapedText
{
public:
    ShapedText(QPainter& painter, QString text, const QFont& font);

    double width() const;
    void draw(QPointF baseline, const QColor& color) const;
    void drawCentred(QRectF area, const QColor& color) const;

private:
    struct Glyphs
    {
        QList<QGlyphRun> runs;
        double ascent = 0;
        double width = 0;
    };

    static Glyphs glyphsOf(const QString& text, const QFont& font);

    QPainter& m_painter;
    QString m_text;
    QFont m_font;
    /// Only on screen: a file must hold the text itself.
    std::optional<Glyphs> m_glyphs;
};

} // namespace asmheat
