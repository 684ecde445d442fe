#include "widgets/common/explanation_view.h"

#include <QBoxLayout>

namespace asmheat {

ExplanationView::ExplanationView(QWidget* parent)
    : QWidget(parent)
{
    setAccessibleName(tr("Explanation"));
    setFocusPolicy(Qt::TabFocus);
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(30, 20, 30, 20);
    layout->setSpacing(10);
    layout->addStretch(2);
    for (PlainLabel* label : {m_cause, m_remedy}) {
        label->setWordWrap(true);
        label->setAlignment(Qt::AlignCenter);
        layout->addWidget(label);
    }
    layout->addStretch(3);
}

void ExplanationView::setExplanation(const Explanation& explanation)
{
    m_cause->setText(explanation.cause);
    m_remedy->setText(explanation.remedy);
    setAccessibleDescription(explanation.text());
}

} // namespace asmheat
