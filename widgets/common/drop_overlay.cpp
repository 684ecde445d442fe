#include "widgets/common/drop_overlay.h"

#include "widgets/paint/colors.h"

#include <QPainter>

namespace asmheat {

DropOverlay::DropOverlay(QWidget* parent)
    : QWidget(parent)
{
    setAttribute(Qt::WA_TransparentForMouseEvents);
    hide();
}

void DropOverlay::offer(const QString& openLogName, bool isSavedFile, QPointF point)
{
    m_openLogName = openLogName;
    m_isSavedFile = isSavedFile;
    m_compares = comparesAt(point);
    setGeometry(parentWidget()->rect());
    raise();
    show();
    update();
}

void DropOverlay::paintEvent(QPaintEvent* /*event*/)
{
    const QColor base = palette().color(QPalette::Base);
    const QColor accent = palette().color(QPalette::Accent);
    QFont large = font();
    large.setPointSizeF(QFontInfo(large).pointSizeF() * 1.8);
    large.setBold(true);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setOpacity(0.94);
    painter.fillRect(rect(), base);
    painter.setOpacity(1);
    const auto paintZone = [&](QRectF zone, const QString& action, const QString& detail, bool isAimedAt) {
        zone.adjust(14, 14, -14, -14);
        painter.setPen(QPen(isAimedAt ? accent : mixed(base, palette().color(QPalette::Text), 0.3), 2,
                            isAimedAt ? Qt::SolidLine : Qt::DashLine));
        painter.setBrush(mixed(base, accent, isAimedAt ? 0.14 : 0));
        painter.drawRoundedRect(zone, 10, 10);
        painter.setPen(palette().color(QPalette::Text));
        painter.setFont(large);
        painter.drawText(zone.adjusted(0, 0, 0, -zone.height() / 2), Qt::AlignHCenter | Qt::AlignBottom, action);
        painter.setFont(font());
        painter.drawText(zone.adjusted(10, zone.height() / 2 + 6, -10, 0), Qt::AlignHCenter | Qt::TextWordWrap, detail);
    };
    paintZone({0, 0, divider(), 1.0 * height()}, tr("Open"), tr("beside the open logs"), !m_compares);
    paintZone({divider() - 14, 0, width() - divider() + 14, 1.0 * height()}, m_isSavedFile ? tr("Add") : tr("Compare"),
              (m_isSavedFile ? tr("to %1") : tr("with %1")).arg(m_openLogName), m_compares);
}

} // namespace asmheat
