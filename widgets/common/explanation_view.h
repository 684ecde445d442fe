#pragma once

#include "core/wording/explanation.h"
#include "widgets/common/plain_label.h"

namespace asmheat {

/// Stands in for a view that has nothing to show, and says why.
class ExplanationView : public QWidget
{
    Q_OBJECT

public:
    explicit ExplanationView(QWidget* parent = nullptr);

    void setExplanation(const Explanation& explanation);

private:
    PlainLabel* m_cause = new PlainLabel(PlainLabel::Tone::Strong);
    PlainLabel* m_remedy = new PlainLabel;
};

} // namespace asmheat
