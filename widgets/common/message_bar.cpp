#include "widgets/common/message_bar.h"

#include "core/support/text.h"
#include "widgets/paint/colors.h"

#include <QBoxLayout>
#include <QPainter>
#include <QToolButton>

namespace asmheat {

MessageBar::MessageBar(Kind kind, QWidget* parent)
    : QWidget(parent)
    , m_kind(kind)
{
    m_label->setWordWrap(true);
    auto* dismiss = new QToolButton;
    dismiss->setText(u"×"_s);
    dismiss->setAutoRaise(true);
    dismiss->setAccessibleName(tr("Dismiss the message"));
    connect(dismiss, &QToolButton::clicked, this, [this] { setMessage({}); });

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(14, 4, 6, 4);
    layout->addWidget(m_label, 1);
    layout->addWidget(dismiss, 0, Qt::AlignTop);
    dismiss->setVisible(kind != Kind::LastingFailure);
    hide();
}

void MessageBar::setMessage(const QString& text)
{
    m_label->setText(text);
    setVisible(!text.isEmpty());
}

void MessageBar::paintEvent(QPaintEvent* /*event*/)
{
    const QColor tint = m_kind != Kind::Notice ? QColor(0xd7, 0x3a, 0x31) : warningColor;
    QPainter painter(this);
    painter.fillRect(rect(), mixed(palette().color(QPalette::Base), tint, 0.16));
    painter.fillRect(0, 0, 3, height(), tint);
}

} // namespace asmheat
