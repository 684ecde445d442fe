#include "widgets/common/plain_label.h"

#include "core/support/text.h"
#include "widgets/paint/colors.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace asmheat {

PlainLabel::PlainLabel(Tone tone, QWidget* parent)
    : QLabel(parent)
    , m_tone(tone)
{
    setTextFormat(Qt::PlainText);
    if (tone == Tone::Strong) {
        QFont bold;
        bold.setBold(true);
        setFont(bold);
    }
}

QSize PlainLabel::minimumSizeHint() const
{
    return {0, QLabel::minimumSizeHint().height()};
}

bool PlainLabel::event(QEvent* event)
{
    if (event->type() == QEvent::ToolTip && toolTip().isEmpty() && !wordWrap() && sizeHint().width() > width()) {
        QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(), plainToolTip(text()), this);
        return true;
    }
    return QLabel::event(event);
}

void PlainLabel::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setPen(m_tone == Tone::Muted ? mutedColor(palette()) : palette().color(foregroundRole()));
    const QRect area = contentsRect();
    QStringList lines = text().split(u'\n');
    for (QString& line : lines) {
        if (!wordWrap() && sizeHint().width() > width())
            line = fontMetrics().elidedText(line, Qt::ElideRight, area.width());
    }
    painter.drawText(area, static_cast<int>(alignment()) | (wordWrap() ? Qt::TextWordWrap : 0), lines.join(u'\n'));
}

QString plainToolTip(const QString& text)
{
    constexpr qsizetype longestUnwrappedLine = 140;
    const bool wraps =
        std::ranges::any_of(text.split(u'\n'), [](const QString& line) { return line.size() > longestUnwrappedLine; });
    return u"<p style='white-space:%1'>%2</p>"_s.arg(wraps ? u"pre-wrap"_s : u"pre"_s, text.toHtmlEscaped());
}

QString withoutMnemonics(QString text)
{
    return text.replace(u'&', "&&"_L1);
}

QColor mutedColor(const QPalette& palette)
{
    return mixed(palette.color(QPalette::Text), palette.color(QPalette::Base), 0.4);
}

} // namespace asmheat
