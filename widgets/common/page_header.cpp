#include "widgets/common/page_header.h"

namespace asmheat {

PageHeader::PageHeader(QWidget* parent)
    : QWidget(parent)
{
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    m_summary->setWordWrap(true);
    m_details->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    m_firstLine->setSpacing(8);
    m_firstLine->addWidget(m_title);
    m_firstLine->addWidget(m_details, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(14, 8, 14, 8);
    layout->setSpacing(3);
    layout->addLayout(m_firstLine);
    layout->addWidget(m_summary);
}

void PageHeader::setTexts(const QString& title, const QString& details, const QString& summary)
{
    m_title->setText(title);
    m_details->setText(details);
    m_summary->setText(summary);
    m_summary->setVisible(!summary.isEmpty());
}

void PageHeader::showSummary(bool isShown)
{
    m_summary->setVisible(isShown && !m_summary->text().isEmpty());
}

void PageHeader::addButton(QWidget* button)
{
    m_firstLine->addWidget(button);
    m_summary->setWordWrap(false);
}

} // namespace asmheat
