#include "app/window/page_tabs.h"

#include "core/support/text.h"
#include "widgets/common/plain_label.h"

#include <QTabBar>
#include <QToolButton>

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

void PageTabs::addClosable(TwoSidedPage* page)
{
    auto* closer = new QToolButton;
    closer->setText(u"×"_s);
    closer->setAutoRaise(true);
    closer->setFixedSize(18, 18);
    closer->setAccessibleName(tr("Close the comparison"));
    tabBar()->setTabButton(addTab(page, tr("Comparison")), QTabBar::RightSide, closer);
    connect(closer, &QToolButton::clicked, this, [this, page] { Q_EMIT closeRequested(page); });
    connect(page, &QWidget::windowTitleChanged, this, [this, page] { entitle(*page); });
}

std::vector<TwoSidedPage*> PageTabs::closablePages() const
{
    std::vector<TwoSidedPage*> pages;
    for (int tab = 0; tab < count(); ++tab) {
        if (auto* page = qobject_cast<TwoSidedPage*>(widget(tab)))
            pages.push_back(page);
    }
    return pages;
}

void PageTabs::entitle(const QWidget& page)
{
    const QString title = withoutMnemonics(
        fontMetrics().elidedText(page.windowTitle(), Qt::ElideLeft, fontMetrics().averageCharWidth() * 64));
    QString text = title;
    const auto hasText = [&](int tab) { return widget(tab) != &page && tabText(tab) == text; };
    for (int number = 2; indexWhere(count(), hasText); ++number)
        text = u"%1 (%2)"_s.arg(title).arg(number);
    setTabText(indexOf(&page), text);
    setTabToolTip(indexOf(&page), plainToolTip(page.windowTitle()));
}

} // namespace asmheat
