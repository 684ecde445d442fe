#pragma once

#include "core/rows/row.h"
#include "widgets/highlighting/highlighting.h"

#include <QColor>
#include <QPalette>

namespace asmheat {

BaseTheme defaultTheme(bool isDark);
std::optional<BaseTheme> findTheme(const QString& name);
/// For an empty or unknown name, the default theme that suits the desktop.
BaseTheme themeNamed(const QString& name);
bool isDesktopDark();

/// The colours of all code views, derived from one KSyntaxHighlighting theme.
struct CodeTheme
{
    explicit CodeTheme(const BaseTheme& from);

    QColor colorOf(Style style) const;
    /// For an intensity from 0 to 1. Lightness alone orders the scale, so it reads without telling hues apart.
    QColor heat(double intensity) const;
    /// For the rest of the window, where the desktop's palette would clash with the theme.
    QPalette palette() const;

    QString name;
    QColor background;
    QColor text;
    bool isDark;
    QColor muted;
    /// Behind folds and headers.
    QColor shade;
    QColor rule;
    QColor accent;
    QColor selection;
    QColor match;
    /// Behind a user's note.
    QColor note;
    QColor arrow;
    QColor loopArrow;
    QColor mnemonic;
    QColor jump;
    QColor registers;
    QColor immediate;
};

} // namespace asmheat
