#include "widgets/paint/prose_pen.h"

#include "core/support/text.h"
#include "widgets/paint/colors.h"
#include "widgets/paint/paint_cache.h"

#include <QCache>
#include <QPainter>
#include <QWidget>

namespace asmheat {

namespace {

/// Stacked accents, other scripts and emoji may reach beyond their row.
bool staysInItsRow(const QString& text)
{
    return std::ranges::all_of(text, [](QChar each) { return each.unicode() <= 0xff || each == u'…'; });
}

void drawWords(QPainter& painter, QPointF baseline, const QString& text, const QFont& font, const QColor& color)
{
    painter.setFont(font);
    painter.setPen(color);
    painter.drawText(baseline, text);
}

} // namespace

ProsePen::ProsePen(QPainter& painter, const Appearance& appearance)
    : m_painter(painter)
    , m_appearance(appearance)
{
}

const QFont& ProsePen::fontOf(Style style, const Appearance& appearance)
{
    return style == Style::Label ? appearance.titleFont : appearance.textFont;
}

double ProsePen::widthOf(const QString& text, const QFont& font) const
{
    // Files are painted on other threads.
    if (dynamic_cast<const QWidget*>(m_painter.device()) == nullptr)
        return QFontMetricsF(font).horizontalAdvance(text);
    constexpr qsizetype mostCharacters = 50'000;
    static QCache<std::pair<QString, QString>, double> widths(mostCharacters);
    const std::pair key(text, m_appearance.key + QChar(font.pixelSize()) + QChar(font.weight()));
    if (const double* known = widths.object(key))
        return *known;
    const double width = QFontMetricsF(font).horizontalAdvance(text);
    widths.insert(key, new double(width), text.size() + 1);
    return width;
}

void ProsePen::write(QPointF at, const Span& span, std::optional<QColor> ground) const
{
    const QFont& font = fontOf(span.style, m_appearance);
    const QPoint corner = at.toPoint();
    const auto paint = [&](QPainter& painter) {
        drawWords(painter, corner + QPoint(0, m_appearance.baseline), span.text, font,
                  m_appearance.theme.colorOf(span.style));
    };
    if (!ground || !staysInItsRow(span.text)) {
        paint(m_painter);
        return;
    }
    const QRect area(corner + QPoint(0, 1), QSize(qCeil(widthOf(span.text, font)), m_appearance.rowHeight - 2));
    paintCached(m_painter, area, *ground,
                QString::number(std::to_underlying(span.style)) + m_appearance.key + span.text, paint);
}

void ProsePen::writeCentred(QRectF cell, const QString& text, const QColor& color) const
{
    paintCached(m_painter, cell.toRect().adjusted(1, 1, -1, -1), Qt::transparent,
                color.name() + m_appearance.key + text,
                [&](QPainter& painter) { drawCentred(painter, cell, text, m_appearance.textFont, color); });
}

double ProsePen::writeTag(QPointF at, const RowCell& tag, const QColor& ground) const
{
    const CodeTheme& theme = m_appearance.theme;
    const QString text = tag.tagText();
    const QRectF area(std::round(at.x()), at.y() + 2.5, widthOf(text, m_appearance.tagFont) + m_appearance.widthOf(2),
                      m_appearance.rowHeight - 5);
    const auto paint = [&](QPainter& painter) {
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(tag.isDoubtful ? QPen(theme.rule) : QPen(Qt::NoPen));
        painter.setBrush(tag.isDoubtful ? QBrush() : mixed(ground, theme.text, 0.09));
        painter.drawRoundedRect(area, area.height() / 2, area.height() / 2);
        painter.restore();
        drawCentred(painter, area, text, m_appearance.tagFont, theme.colorOf(Style::Comment));
    };
    paintCached(m_painter, area.adjusted(-1, -1, 1, 1).toAlignedRect(), ground, u"tag"_s + m_appearance.key + text,
                paint);
    return area.right();
}

void ProsePen::drawCentred(QPainter& painter, QRectF area, const QString& text, const QFont& font,
                           const QColor& color) const
{
    const double baseline = std::round(area.center().y() + QFontMetricsF(font).capHeight() / 2);
    drawWords(painter, {area.center().x() - widthOf(text, font) / 2, baseline}, text, font, color);
}

} // namespace asmheat
