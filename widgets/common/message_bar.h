#pragma once

#include "widgets/common/plain_label.h"

namespace asmheat {

/// A tinted line in the window, for what would otherwise be a dialog.
class MessageBar : public QWidget
{
    Q_OBJECT

public:
    /// A lasting failure cannot be dismissed.
    enum class Kind : std::uint8_t { Notice, Failure, LastingFailure };

    explicit MessageBar(Kind kind, QWidget* parent = nullptr);

    /// An empty message hides the bar.
    void setMessage(const QString& text);
    QString message() const { return m_label->text(); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Kind m_kind;
    PlainLabel* m_label = new PlainLabel;
};

} // namespace asmheat
