#include "app/window/page_tabs.h"

#include <QTabBar>

namespace asmheat {

namespace {

class ShrinkingTabBar : public QTabBar
{
protected:
    QSize minimumTabSizeHint(int index) const override
    {
        constexpr int fewestCharacters = 16;
        const QSize whole = tabSizeHint(index);
        const int least = fewestCharacters * fontMetrics().averageCharWidth();
        return tabButton(index, RightSide) ? whole.boundedTo({least, whole.height()}) : whole;
    }
};

} // namespace

PageTabs::PageTabs(QWidget* parent)
    : QTabWidget(parent)
{
    setTabBar(new ShrinkingTabBar);
    setDocumentMode(true);
    // The end of a title names the newer run.
    setElideMode(Qt::ElideLeft);
    tabBar()->setSelectionBehaviorOnRemove(QTabBar::SelectPreviousTab);
}

} // namespace asmheat
