#include "widgets/paint/appearance.h"

#include "core/support/text.h"

#include <QFontDatabase>
#include <QFontInfo>
#include <QFontMetricsF>
#include <QGuiApplication>

namespace asmheat {

namespace {

/// In pixels, so that a row has the same measures on every paint device.
int pixelSizeFor(int zoom)
{
    return QFontInfo(QGuiApplication::font()).pixelSize() + zoom;
}

QFont textFontFor(int zoom, QFont::Weight weight)
{
    QFont font = QGuiApplication::font();
    font.setPixelSize(pixelSizeFor(zoom) - 1);
    font.setWeight(weight);
    return font;
}

} // namespace

QFont codeFont(int zoom, QFont::Weight weight)
{
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    // Where the desktop names no font of its own, prefer one whose 0, O, 1 and l cannot be mixed up.
    if (font.family().compare("monospace"_L1, Qt::CaseInsensitive) == 0)
        font.setFamilies({u"JetBrains Mono"_s, font.family()});
    font.setPixelSize(pixelSizeFor(zoom));
    font.setWeight(weight);
    font.setFeature("calt", 0); // Ligatures would join `->` and `::`.
    font.setKerning(false);
    return font;
}

Appearance::Appearance(CodeTheme colors, int zoom)
    : theme(std::move(colors))
    , codeFont(asmheat::codeFont(zoom, QFont::Normal))
    , strongCodeFont(asmheat::codeFont(zoom, QFont::DemiBold))
    , textFont(textFontFor(zoom, QFont::Normal))
    , titleFont(textFontFor(zoom, QFont::DemiBold))
    , tagFont(textFontFor(zoom - 1, QFont::Normal))
    , characterWidth(QFontMetricsF(codeFont).horizontalAdvance(u"0000000000"_s) / 10)
    , rowHeight(qRound(codeFont.pixelSize() * 1.46))
    , baseline(qRound((rowHeight + QFontMetricsF(codeFont).capHeight()) / 2))
{
}

} // namespace asmheat
