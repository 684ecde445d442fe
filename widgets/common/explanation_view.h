#pragma once

#include "core/wording/explanation.h"

#include <QWidget>

namespace asmheat {

class PlainLabel;

/// Stands in for a view that has nothing to show, and says why.
class ExplanationView : public QWidget
{
    Q_OBJECT

public:
    explicit ExplanationView(QWidget* parent = nullptr);

    void setExplanation(const Explanation& explanation);

private:
    PlainLabel* m_cause;
    PlainLabel* m_remedy;
};

} // namespace asmheat
