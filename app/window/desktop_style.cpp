#include "app/window/desktop_style.h"

#include "core/support/text.h"
#include "widgets/paint/code_theme.h"
#include "widgets/paint/colors.h"

#include <QApplication>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>
#include <QToolTip>

namespace asmheat {

namespace {

/// Fusion, which Qt uses where the desktop has no style of its own, with flat bars that leave the colour to the heat.
class FlatStyle : public QProxyStyle
{
public:
    FlatStyle()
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
        } else if (const auto* box = qstyleoption_cast<const QStyleOptionComboBox*>(option);
                   box != nullptr && element == CE_ComboBoxLabel) {
            QStyleOptionComboBox elided = *box;
            const int room = subControlRect(CC_ComboBox, box, SC_ComboBoxEditField, widget).width();
            elided.currentText = box->fontMetrics.elidedText(box->currentText, Qt::ElideMiddle, room);
            QProxyStyle::drawControl(element, &elided, painter, widget);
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
        else if (element == PE_PanelScrollAreaCorner)
            painter->fillRect(area, option->palette.base());
        else if (element == PE_PanelButtonTool)
            drawToolButton(*option, *painter);
        else if (element == PE_FrameLineEdit)
            drawRounded(*painter, area,
                        option->state.testFlag(State_HasFocus) ? option->palette.color(QPalette::Accent)
                                                               : ruleColor(*option),
                        Qt::NoBrush);
        else if (element == PE_IndicatorCheckBox)
            drawCheckBox(*option, *painter, widget);
        else
            QProxyStyle::drawPrimitive(element, option, painter, widget);
    }

    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                            const QWidget* widget) const override
    {
        if (const auto* bar = qstyleoption_cast<const QStyleOptionSlider*>(option);
            bar != nullptr && control == CC_ScrollBar)
            drawScrollBar(*bar, *painter, widget);
        else
            QProxyStyle::drawComplexControl(control, option, painter, widget);
    }

    QRect subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                         const QWidget* widget) const override
    {
        const auto* bar = qstyleoption_cast<const QStyleOptionSlider*>(option);
        if (bar == nullptr || control != CC_ScrollBar)
            return QProxyStyle::subControlRect(control, option, part, widget);
        // The arrows are laid out beyond the bar's ends, where they take no room.
        const int arrow = pixelMetric(PM_ScrollBarExtent, option, widget);
        const QPoint outside = bar->orientation == Qt::Vertical ? QPoint(0, arrow) : QPoint(arrow, 0);
        QStyleOptionSlider longer = *bar;
        longer.rect.setBottomRight(bar->rect.bottomRight() + 2 * outside);
        return QProxyStyle::subControlRect(control, &longer, part, widget).translated(-outside);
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

    void drawScrollBar(const QStyleOptionSlider& bar, QPainter& painter, const QWidget* widget) const
    {
        const QColor base = bar.palette.color(QPalette::Base);
        painter.fillRect(bar.rect, base);
        if (bar.minimum == bar.maximum)
            return;
        const bool isLit = bar.state.testAnyFlags(State_MouseOver | State_Sunken);
        const QColor color = mixed(base, bar.palette.color(QPalette::Text), isLit ? 0.55 : 0.35);
        const QRect slider = subControlRect(CC_ScrollBar, &bar, SC_ScrollBarSlider, widget);
        drawRounded(painter, slider.adjusted(3, 3, -3, -3), Qt::transparent, color);
    }

    /// Fusion's outline is darker than the window, and is lost on a dark one.
    void drawCheckBox(const QStyleOption& option, QPainter& painter, const QWidget* widget) const
    {
        QProxyStyle::drawPrimitive(PE_IndicatorCheckBox, &option, &painter, widget);
        const QColor plain =
            mixed(option.palette.color(QPalette::Window), option.palette.color(QPalette::WindowText), 0.55);
        painter.save();
        painter.setPen(option.state.testFlag(State_HasFocus) ? QPen(option.palette.accent(), 2) : QPen(plain));
        painter.setBrush(Qt::NoBrush);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.drawRect(QRectF(option.rect).adjusted(0.5, 0.5, -0.5, -0.5));
        painter.restore();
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
        QApplication::setStyle(new FlatStyle);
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
