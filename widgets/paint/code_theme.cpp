#include "widgets/paint/code_theme.h"

#include "widgets/paint/colors.h"

#include <KSyntaxHighlighting/Repository>

#include <QGuiApplication>
#include <QStyleHints>
#include <Qt>

namespace asmheat {

using KSyntaxHighlighting::Repository;
using KSyntaxHighlighting::Theme;

Repository& highlightingRepository()
{
    // The application owns it, so that it goes while Qt is still there.
    static auto* const repository = [] {
        auto* created = new Repository;
        created->setParent(QCoreApplication::instance());
        return created;
    }();
    return *repository;
}

Theme defaultTheme(bool isDark)
{
    return highlightingRepository().defaultTheme(isDark ? Repository::DarkTheme : Repository::LightTheme);
}

bool isDesktopDark()
{
    // Some desktops give only a palette. The first is the desktop's: later ones may be asmheat's own.
    static const bool startedDark = isDarkColor(QGuiApplication::palette().color(QPalette::Base));
    const Qt::ColorScheme scheme = QGuiApplication::styleHints()->colorScheme();
    return scheme == Qt::ColorScheme::Unknown ? startedDark : scheme == Qt::ColorScheme::Dark;
}

Theme themeNamed(const QString& name)
{
    const bool isDark = isDesktopDark();
    const Theme theme = highlightingRepository().theme(name);
    return theme.isValid() ? theme : defaultTheme(isDark);
}

CodeTheme::CodeTheme(const Theme& from)
    : source(from)
    , background(from.editorColor(Theme::BackgroundColor))
    , text(from.textColor(Theme::Normal))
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
    , mnemonic(legibleOn(from.textColor(Theme::DataType), background))
    , jump(legibleOn(from.textColor(Theme::Function), background))
    , registers(legibleOn(from.textColor(Theme::Others), background))
    , immediate(legibleOn(from.textColor(Theme::DecVal), background))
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
    case Style::Muted:
    case Style::Marker: return muted;
    }
    return text;
}

QColor CodeTheme::heat(double intensity) const
{
    return heatColor(intensity, isDark);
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
