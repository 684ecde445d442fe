#include "widgets/common/page_header.h"

#include "widgets/common/plain_label.h"

#include <QBoxLayout>

namespace asmheat {

PageHeader::PageHeader(QWidget* parent)
    : QWidget(parent)
    , m_title(new PlainLabel(PlainLabel::Tone::Strong))
    , m_details(new PlainLabel(PlainLabel::Tone::Muted))
    , m_summary(new PlainLabel)
{
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    m_summary->setWordWrap(true);
    m_details->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto* firstLine = new QHBoxLayout;
    firstLine->setSpacing(8);
    firstLine->addWidget(m_title);
    firstLine->addWidget(m_details, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(14, 8, 14, 8);
    layout->setSpacing(3);
    layout->addLayout(firstLine);
    layout->addWidget(m_summary);
}

void PageHeader::setTexts(const QString& title, const QString& details, const QString& summary)
{
    m_title->setText(title);
    m_details->setText(details);
    m_summary->setText(summary);
    m_summary->setVisible(!summary.isEmpty());
}

void PageHeader::addLine(PlainLabel* line)
{
    layout()->addWidget(line);
}

} // namespace asmheat
