#pragma once

#include <QBoxLayout>
#include <QWidget>

namespace asmheat {

/// Stacks the widget's children from top to bottom, with no room around or between them.
inline QVBoxLayout* flushLayout(QWidget& widget)
{
    auto* layout = new QVBoxLayout(&widget);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    return layout;
}

} // namespace asmheat
