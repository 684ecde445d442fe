#pragma once

#include <QTabWidget>

namespace asmheat {

/// Tabs that can be closed shorten their titles as more are added, so that the fixed ones stay in view.
class PageTabs : public QTabWidget
{
    Q_OBJECT

public:
    explicit PageTabs(QWidget* parent = nullptr);
};

} // namespace asmheat
