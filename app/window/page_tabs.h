#pragma once

#include "widgets/compare/two_sided_page.h"

#include <QTabWidget>

namespace asmheat {

/// Tabs that can be closed shorten their titles as more are added, so that the fixed ones stay in view.
class PageTabs : public QTabWidget
{
    Q_OBJECT

public:
    explicit PageTabs(QWidget* parent = nullptr);

    /// Its tab follows its window title, with a number where another tab has the same.
    void addClosable(TwoSidedPage* page);
    std::vector<TwoSidedPage*> closablePages() const;

Q_SIGNALS:
    void closeRequested(asmheat::TwoSidedPage* page);

private:
    void entitle(const QWidget& page);
};

} // namespace asmheat
