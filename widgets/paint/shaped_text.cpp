#include "widgets/paint/shaped_text.h"

#include <QApplication>
#include <QCache>
#include <QPainter>
#include <QTextLayout>
#include <QWidget>

namespace asmheat {

ShapedText::ShapedText(QPainter& painter, QString text, const QFont& font)
    : m_painter(painter)
    , m_text(std::move(text))
    , m_font(font)
{
    if (dynamic_cast<const QWidget*>(painter.device()))
        m_glyphs = glyphsOf(m_text, font);
}

double ShapedText::width() const
{
    return m_glyphs ? m_glyphs->width : QFontMetricsF(m_font).horizontalAdvance(m_text);
}

void ShapedText::draw(QPointF baseline, const QColor& color) const
{
    m_painter.setPen(color);
    if (!m_glyphs) {
        m_painter.setFont(m_font);
        m_painter.drawText(baseline, m_text);
        return;
    }
    for (const QGlyphRun& run : m_glyphs->runs)
        m_painter.drawGlyphRun(baseline - QPointF(0, m_glyphs->ascent), run);
}

void ShapedText::drawCentred(QRectF area, const QColor& color) const
{
    const double baseline = std::round(area.center().y() + QFontMetricsF(m_font).capHeight() / 2);
    draw({area.center().x() - width() / 2, baseline}, color);
}

ShapedText::Glyphs ShapedText::glyphsOf(const QString& text, const QFont& font)
{
    constexpr qsizetype mostCharacters = 50'000;
    struct Cache : QObject
    {
        using QObject::QObject;
        QCache<std::pair<QString, QFont>, Glyphs> lines{mostCharacters};
    };
    // The application owns it, so that its fonts go while Qt is still there.
    static auto& cache = (new Cache(QCoreApplication::instance()))->lines;
    if (const Glyphs* known = cache.object({text, font}))
        return *known;
    QTextLayout layout(text, font);
    layout.beginLayout();
    const QTextLine line = layout.createLine();
    layout.endLayout();
    Glyphs glyphs{layout.glyphRuns(), line.ascent(), QFontMetricsF(font).horizontalAdvance(text)};
    cache.insert({text, font}, new Glyphs(glyphs), text.size() + 1);
    return glyphs;
}

} // namespace asmheat
