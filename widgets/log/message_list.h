#pragma once

#include "core/model/log.h"

#include <QListWidget>

#include <span>

namespace asmheat {

/// What was noticed in a log. Messages wrap, since their remedy comes last, and the list is as tall as they need, up to
/// a few lines.
class MessageList : public QListWidget
{
    Q_OBJECT

public:
    explicit MessageList(QWidget* parent = nullptr);

    /// Hides the list where there are none.
    void setMessages(std::span<const Message> messages);

protected:
    void updateGeometries() override;
};

} // namespace asmheat
