#include "widgets/log/message_list.h"

#include "core/support/text.h"

#include <QStyle>

namespace asmheat {

MessageList::MessageList(QWidget* parent)
    : QListWidget(parent)
{
    setAccessibleName(tr("Messages about the log"));
    setWordWrap(true);
    setResizeMode(Adjust);
    setLayoutMode(Batched);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void MessageList::setMessages(std::span<const Message> messages)
{
    clear();
    const QIcon warning = style()->standardIcon(QStyle::SP_MessageBoxWarning);
    const QIcon note = style()->standardIcon(QStyle::SP_MessageBoxInformation);
    for (const Message& message : messages) {
        const QString text =
            message.line ? tr("Line %1: %2").arg(QString::number(*message.line), message.text) : message.text;
        addItem(new QListWidgetItem(message.level == Level::Warning ? warning : note, text));
    }
    setVisible(!messages.empty());
}

void MessageList::updateGeometries()
{
    constexpr int mostLines = 6;
    QListWidget::updateGeometries();
    setFixedHeight(std::min(contentsSize().height(), mostLines * fontMetrics().lineSpacing()) + 2 * frameWidth());
    scrollTo(currentIndex());
}

} // namespace asmheat
