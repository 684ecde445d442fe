#include "widgets/paint/code_theme.h"

#include "core/support/text.h"
#include "widgets/paint/colors.h"

#include <QGuiApplication>
#include <QStyleHints>

namespace asmheat {

BaseTheme defaultTheme(bool isDark)
{
    // KSyntaxHighlighting's own defaults, known here so that a start need not load it.
    if (isDark)
        return {u"Breeze Dark"_s, 0xff232629, 0xffcfcfc2, 0xff2980b9, 0xff8e44ad, 0xff27ae60, 0xfff67400};
    return {u"Breeze Light"_s, 0xffffffff, 0xff1f1c1b, 0xff0057ae, 0xff644a9b, 0xff006e28, 0xffb08000};
}

std::optional<BaseTheme> findTheme(const QString& name)
{
    for (const bool isDark : {false, true}) {
        if (name == defaultTheme(isDark).name)
            return defaultTheme(isDark);
    }
    return name.isEmpty() ? std::nullopt : libraryTheme(name);
}

bool isDesktopDark()
{
    // Some desktops give only a palette. The first is the desktop's: later ones may be asmheat's own.
    static const bool startedDark = isDarkColor(QGuiApplication::palette().color(QPalette::Base));
    const Qt::ColorScheme scheme = QGuiApplication::styleHints()->colorScheme();
    return scheme == Qt::ColorScheme::Unknown ? startedDark : scheme == Qt::ColorScheme::Dark;
}

BaseTheme themeNamed(const QString& name)
{
    return findTheme(name).value_or(defaultTheme(isDesktopDark()));
}

CodeTheme::CodeTheme(const BaseTheme& from)
    : name(from.name)
    , background(from.background)
    , text(from.text)
    , isDark(isDarkColor(background))
    , muted(legibleOn(mixed(text, background, 0.5), background))
    , shade(mixed(background, text, 0.04))
    , rule(mixed(background, text, 0.11))
    , accent(isDark ? 0x58a6ff : 0x1f6feb)
    , selection(mixed(background, accent, isDark ? 0.2 : 0.14))
    , match(mixed(background, QColor(0xffd400), isDark ? 0.3 : 0.5))
    , note(mixed(background, accent, isDark ? 0.16 : 0.09))
    , arrow(mixed(text, background, 0.5))
    , loopArrow(isDark ? 0xff8a4c : 0xd9480f)
    , mnemonic(legibleOn(from.mnemonic, background))
    , jump(legibleOn(from.jump, background))
    , registers(legibleOn(from.registers, background))
    , immediate(legibleOn(from.immediate, background))
{
}

QColor CodeTheme::colorOf(Style style) const
{
    switch (style) {
    case Style::Plain:
    case Style::Symbol: return text;
    case Style::Mnemonic: return mnemonic;
    case Style::Jump:
    case Style::Label: return jump;
    case Style::Register: return registers;
    case Style::Immediate: return immediate;
    case Style::Comment: return mixed(muted, text, 0.25);
    case Style::Muted: return muted;
    }
    return text;
}

QColor CodeTheme::heat(double intensity) const
{
    static constexpr std::array<QRgb, 5> light{0xfff7e0, 0xfed98e, 0xfda55a, 0xe5602e, 0xbd2519};
    static constexpr std::array<QRgb, 5> dark{0x2f2b2b, 0x5e3524, 0xa84822, 0xee8a30, 0xffcf5c};
    const auto& stops = isDark ? dark : light;
    const double position = std::clamp(intensity, 0.0, 1.0) * (countOf(stops) - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(position), stops.size() - 2);
    return mixed(QColor(stops[below]), QColor(stops[below + 1]), position - static_cast<double>(below));
}

QPalette CodeTheme::palette() const
{
    const QColor window = mixed(background, text, 0.06);
    QPalette result(mixed(background, text, isDark ? 0.12 : 0.03), window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        result.setColor(role, text);
        result.setColor(QPalette::Disabled, role, mixed(text, background, 0.6));
    }
    result.setColor(QPalette::Base, background);
    result.setColor(QPalette::AlternateBase, shade);
    result.setColor(QPalette::ToolTipBase, window);
    result.setColor(QPalette::PlaceholderText, muted);
    result.setColor(QPalette::Link, accent);
    result.setColor(QPalette::Accent, accent);
    result.setColor(QPalette::Highlight, accent);
    result.setColor(QPalette::HighlightedText, inkOn(accent));
    return result;
}

} // namespace asmheat
