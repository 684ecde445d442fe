#pragma once

#include <QLabel>

namespace asmheat {

/// A label for text from a log: it is never taken for markup, and a single line is elided before it widens the window.
class PlainLabel : public QLabel
{
    Q_OBJECT

public:
    enum class Tone : std::uint8_t { Normal, Strong, Muted };

    explicit PlainLabel(Tone tone = Tone::Normal, QWidget* parent = nullptr);

    QSize minimumSizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    Tone m_tone;
};

/// Tooltips guess whether their text is markup. This one shows it literally.
QString plainToolTip(const QString& text);

/// Menus and tabs take an ampersand for the mark of a key. In this text they show it.
QString withoutMnemonics(QString text);

/// For text of secondary interest, still easy to read on `palette`.
QColor mutedColor(const QPalette& palette);

} // namespace asmheat
