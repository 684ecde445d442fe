#include "app/window/appearance.h"

#include "core/support/text.h"
#include "widgets/paint/code_theme.h"
#include "widgets/paint/colors.h"

#include <QApplication>
#include <QGuiApplication>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleHintReturn>
#include <QStyleOption>
#include <QToolTip>

namespace asmheat {

namespace {

/// Fusion, which Qt uses where the desktop has no style of its own, with flat bars that leave the colour to the heat.
class FlatBars : public QProxyStyle
{
public:
    FlatBars()
        : QProxyStyle(u"fusion"_s)
    {
    }

    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override
    {
        const QRect area = option->rect;
        const QColor window = option->palette.color(QPalette::Window);
        if (element == CE_TabBarTabShape) {
            if (option->state.testFlag(State_Selected)) {
                painter->fillRect(area, option->palette.base());
                painter->fillRect(area.left(), area.top(), area.width(), 2, option->palette.accent());
            }
        } else if (element == CE_ToolBar) {
            painter->fillRect(area, window);
            painter->fillRect(area.left(), area.bottom(), area.width(), 1, ruleColor(*option));
        } else if (element == CE_Splitter) {
            painter->fillRect(area, ruleColor(*option));
        } else if (element == CE_MenuBarEmptyArea) {
            painter->fillRect(area, window);
        } else {
            QProxyStyle::drawControl(element, option, painter, widget);
            if (element == CE_MenuBarItem && !option->state.testFlag(State_Sunken))
                painter->fillRect(area.left(), area.bottom(), area.width(), 1, window);
        }
    }

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override
    {
        const QRect area = option->rect;
        if (element == PE_FrameTabBarBase)
            painter->fillRect(area.left(), area.bottom(), area.width(), 1, ruleColor(*option));
        else if (element == PE_PanelStatusBar)
            painter->fillRect(area.left(), area.top(), area.width(), 1, ruleColor(*option));
        else if (element == PE_PanelButtonTool)
            drawToolButton(*option, *painter);
        else if (element == PE_FrameLineEdit)
            drawRounded(*painter, area,
                        option->state.testFlag(State_HasFocus) ? option->palette.color(QPalette::Accent)
                                                               : ruleColor(*option),
                        Qt::NoBrush);
        else
            QProxyStyle::drawPrimitive(element, option, painter, widget);
    }

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override
    {
        return hint == SH_DialogButtonBox_ButtonsHaveIcons ? 0 : QProxyStyle::styleHint(hint, option, widget, data);
    }

    QSize sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                           const QWidget* widget) const override
    {
        const QSize usual = QProxyStyle::sizeFromContents(type, option, size, widget);
        if (type == CT_MenuBarItem)
            return usual + QSize(0, 5);
        if (type == CT_TabBarTab)
            return usual + QSize(10, 4);
        return type == CT_LineEdit || type == CT_ToolButton ? usual + QSize(4, 4) : usual;
    }

private:
    static QColor ruleColor(const QStyleOption& option)
    {
        return mixed(option.palette.color(QPalette::Window), option.palette.color(QPalette::WindowText), 0.14);
    }

    static void drawToolButton(const QStyleOption& option, QPainter& painter)
    {
        const bool isOn = option.state.testAnyFlags(State_On | State_Sunken);
        const QColor base = option.palette.color(QPalette::Base);
        const QColor accent = option.palette.color(QPalette::Accent);
        const bool isLit = isOn || option.state.testFlag(State_MouseOver);
        drawRounded(painter, option.rect, isLit ? mixed(base, accent, 0.5) : ruleColor(option),
                    isOn ? mixed(base, accent, 0.16) : base);
    }

    static void drawRounded(QPainter& painter, QRectF area, const QColor& outline, const QBrush& fill)
    {
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(outline);
        painter.setBrush(fill);
        painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
        painter.restore();
    }
};

} // namespace

void setUpApplication()
{
    QApplication::setWindowIcon(QIcon(u":/icons/asmheat.svg"_s).pixmap(128));
    QApplication::setDesktopFileName(u"asmheat"_s);
    if (QApplication::style()->name() == "fusion"_L1)
        QApplication::setStyle(new FlatBars);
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
