#include "app/window/desktop_style.h"

#include "app/window/flat_style.h"
#include "core/support/text.h"
#include "widgets/paint/code_theme.h"
#include "widgets/paint/colors.h"

#include <QApplication>
#include <QGuiApplication>
#include <QToolTip>

namespace asmheat {

void setUpApplication()
{
    QApplication::setWindowIcon(QIcon(u":/icons/asmheat.svg"_s).pixmap(128));
    QApplication::setDesktopFileName(u"asmheat"_s);
    if (QApplication::style()->name() == "fusion"_L1)
        QApplication::setStyle(makeFlatStyle().release());
    // The toolbar's own icon loads the image plug-ins, which costs nothing while the fonts are still being listed.
    QApplication::style()->standardIcon(QStyle::SP_ToolBarHorizontalExtensionButton);
    setUpFont();
}

void setUpFont()
{
    // This is Qt's stand-in where no desktop names a font.
    if (QFont font = QGuiApplication::font(); font.family() == "Sans Serif"_L1) {
        font.setFamilies({u"Inter"_s, font.family()});
        font.setPointSizeF(9.75);
        QGuiApplication::setFont(font);
    }
}

void applyPalette(const CodeTheme& theme, bool followsDesktop)
{
    QApplication::setPalette(QPalette());
    if (!followsDesktop || isDarkColor(QApplication::palette().color(QPalette::Base)) != theme.isDark)
        QApplication::setPalette(theme.palette());
    QPalette palette = QApplication::palette();
    palette.setColor(QPalette::Link, theme.accent);
    QApplication::setPalette(palette);
    QToolTip::setPalette(theme.palette());
}

} // namespace asmheat
