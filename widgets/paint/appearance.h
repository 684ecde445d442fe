#pragma once

#include "widgets/paint/code_theme.h"

#include <QFont>

namespace asmheat {

QFont codeFont(int zoom = 0, QFont::Weight weight = QFont::Normal);

/// The colours, fonts and measures with which rows are drawn, on screen or into a file.
struct Appearance
{
    static constexpr int smallestZoom = -4;
    static constexpr int largestZoom = 16;

    Appearance(CodeTheme colors, int zoom);

    double widthOf(int characters) const { return characters * characterWidth; }
    const QFont& proseFontOf(Style style) const { return style == Style::Label ? titleFont : textFont; }

    CodeTheme theme;
    QFont codeFont;
    QFont strongCodeFont;
    /// Proportional, for comments and other prose between the code.
    QFont textFont;
    QFont titleFont;
    QFont tagFont;
    double characterWidth;
    int rowHeight;
    /// From the top of a row.
    int baseline;
};

} // namespace asmheat
