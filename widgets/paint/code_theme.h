#pragma once

#include "core/present/row.h"

#include <KSyntaxHighlighting/Theme>

#include <QColor>
#include <QPalette>

namespace KSyntaxHighlighting {
class Repository;
}

namespace asmheat {

/// Loaded on first use, with asmheat's own syntax definition.
KSyntaxHighlighting::Repository& highlightingRepository();

/// For an empty or unknown name, the default theme that suits the desktop.
KSyntaxHighlighting::Theme themeNamed(const QString& name);
KSyntaxHighlighting::Theme defaultTheme(bool isDark);
bool isDesktopDark();

/// The colours of all code views, derived from one KSyntaxHighlighting theme.
struct CodeTheme
{
    explicit CodeTheme(const KSyntaxHighlighting::Theme& from);

    QColor colorOf(Style style) const;
    QColor heat(double intensity) const;
    /// For the rest of the window, where the desktop's palette would clash with the theme.
    QPalette palette() const;

    KSyntaxHighlighting::Theme source;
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
